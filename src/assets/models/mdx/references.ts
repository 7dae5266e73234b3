import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Reference } from '../../../model/asset';
import { withoutExtension } from '../../../model/paths';
import { rootedReference } from '../../common/rooted-reference';
import { readMdx } from './read';

/** Reforged's models say `.tif` or `.blp` for a `.dds`. */
const TEXTURE_EXTENSIONS = ['blp', 'dds', 'tga'];
/** The path of an attachment is often left-over memory. */
const FILE_PATH = /^[^\p{Cc}\ufffd]+\.(md[lx]|pkfx|pkb)$/iu;

export function textureReference(path: string, from: string): Reference {
  const others = TEXTURE_EXTENSIONS.map((extension) => `${withoutExtension(path)}.${extension}`);
  return rootedReference([path, ...others], 'texture', from);
}

export function referencesOfMdx(bytes: Bytes, { path: from, codePage }: AssetContext): Reference[] {
  const { textures, nodes } = readMdx(bytes, codePage).model;
  const shown = nodes.flatMap(({ path }) => (path && FILE_PATH.test(path) ? path : []));
  return [
    ...textures.filter(({ path, replaceable }) => path && !replaceable).map(({ path }) => textureReference(path, from)),
    // The game loads the compiled form of what is named.
    ...shown.map((path) =>
      rootedReference([path.replace(/\.mdl$/i, '.mdx').replace(/\.pkfx$/i, '.pkb'), path], 'model', from),
    ),
  ];
}
