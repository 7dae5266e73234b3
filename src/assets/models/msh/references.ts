import type { Bytes } from '../../../bytes/arrays';
import type { Reference } from '../../../model/asset';
import { resourceReferences } from '../../common/resources';
import { readAnimation } from './read-animation';
import { readMesh } from './read-mesh';

/** The effect records of the text's `CreateEntity` blocks. */
const effectsIn = (text = ''): string[] =>
  Array.from(text.matchAll(/\bentity[ \t]*=[ \t]*"([^"\r\n]*)"/g), ([, path]) => path);

export function referencesOfMesh(bytes: Bytes, from: string): Reference[] {
  const { materials, text } = readMesh(bytes).mesh;
  const used = materials.flatMap(({ textures, shader }) => [...Object.values(textures), shader]);
  return resourceReferences([...used, ...effectsIn(text)], from);
}

export const referencesOfAnimation = (bytes: Bytes, from: string): Reference[] =>
  resourceReferences(effectsIn(readAnimation(bytes).text), from);
