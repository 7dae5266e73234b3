import { recogniseAsset } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import type { ArchiveTraits, AssetContext, AssetFormat } from '../../model/asset';
import { HEAD_SIZE } from '../../model/format';
import type { ShapeKind } from '../../model/shapes';

/** A file's format, and the shape that it is best seen as. */
export function identify(bytes: Bytes, path: string, size = bytes.length): { format?: AssetFormat; best?: ShapeKind } {
  const format = recogniseAsset({ head: bytes.subarray(0, HEAD_SIZE), size, path });
  return { format, best: Object.keys(format?.decoders ?? {})[0] as ShapeKind | undefined };
}

/** For the pool, which knows no stack. A format that needs another file fails there, and says so. */
export const loneContext = (path: string, traits: ArchiveTraits): AssetContext => ({
  ...traits,
  path,
  settings: {},
  findSiblings: async () => [],
  readSibling: async () => undefined,
});
