import { ARCHIVE_FORMATS } from '../../archives';
import { ASSET_FORMATS } from '../../assets';
import { extensionOf } from '../../model/paths';
import type { ShapeKind } from '../../model/shapes';

export type FileKind = ShapeKind | 'archive' | 'unknown';

/** What a file's name suggests, for its icon. Its content decides what it is once it is selected. */
export function fileKindOf(path: string): FileKind {
  const extension = extensionOf(path);
  const owns = ({ extensions }: { extensions: readonly string[] }): boolean => extensions.includes(extension);
  // Of formats that share an extension, the most general is listed last.
  const format = ASSET_FORMATS.findLast(owns);
  if (format) return Object.keys(format.decoders)[0] as ShapeKind;
  return ARCHIVE_FORMATS.some(owns) ? 'archive' : 'unknown';
}

const SAMPLE_SIZE = 31;

/** Enough of some files, evenly spread, to tell what most of them are. */
export function sampleOf(files: ArrayLike<number>): number[] {
  const length = Math.min(SAMPLE_SIZE, files.length);
  return Array.from({ length }, (_, index) => files[Math.floor((index * files.length) / length)]);
}
