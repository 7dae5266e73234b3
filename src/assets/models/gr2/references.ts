import type { Bytes } from '../../../bytes/arrays';
import type { Reference } from '../../../model/asset';
import { textureReference } from './scene/materials';
import { fileNameOf, openSource } from './scene/source';
import { isEmbedded } from './texture/decode';

/** The textures that are files of their own, also those that the viewer does not draw, such as normal maps. */
export function referencesOfGr2(bytes: Bytes, path: string): Reference[] {
  return openSource(path, bytes)
    .root.list('Textures')
    .filter((texture) => !isEmbedded(texture))
    .map((texture) => fileNameOf(texture.string('FromFileName')))
    .filter((name) => name !== '')
    .map(textureReference);
}
