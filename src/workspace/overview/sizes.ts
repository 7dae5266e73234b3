import type { Job } from '../../model/job';
import { baseName } from '../../model/paths';
import type { Catalog, FileRef } from '../stack/catalog';
import { type FileKind, fileKindOf, sampleOf } from '../tree/file-kind';
import type { Folder } from '../tree/folders';

/** How many parts are named at each level. More would be too small to see. */
const PARTS_NAMED = [60, 24];

/** A folder, a file, or with neither `folder` nor `file` the rest of a folder, which is too small to name. */
export interface SizedPart {
  name: string;
  size: number;
  fileCount: number;
  /** Of most of its bytes. For a folder this goes by a sample of its files. */
  kind: FileKind;
  folder?: string;
  file?: FileRef;
  parts?: SizedPart[];
}

/** Where the bytes of a folder are, two levels deep and the largest first. Empty parts are left out. */
export async function partsOf(catalog: Catalog, parent: Folder, job: Job, level = 0): Promise<SizedPart[]> {
  await job.takeTurn?.();
  job.signal.throwIfAborted();
  const limit = PARTS_NAMED[level];
  const sizeOf = (part: Folder | number): number => (typeof part === 'number' ? catalog.size(part) : part.size);
  const candidates = [...largest(parent.folders, sizeOf, limit), ...largest(parent.unsortedFiles, sizeOf, limit)];
  const parts: SizedPart[] = [];
  for (const part of largest(candidates, sizeOf, limit)) {
    const size = sizeOf(part);
    if (typeof part === 'number') {
      const path = catalog.path(part);
      parts.push({ name: baseName(path), size, fileCount: 1, kind: fileKindOf(path), file: catalog.refOf(part) });
    } else {
      const inner = level + 1 < PARTS_NAMED.length ? await partsOf(catalog, part, job, level + 1) : undefined;
      const { name, path, descendants } = part;
      const kind = mainKindOf(catalog, descendants);
      parts.push({ name: name || '/', size, fileCount: descendants.length, kind, folder: path, parts: inner });
    }
  }
  const size = parts.reduce((rest, part) => rest - part.size, parent.size);
  const fileCount = parts.reduce((rest, part) => rest - part.fileCount, parent.descendants.length);
  return size > 0 ? [...parts, { name: 'The rest', size, fileCount, kind: 'unknown' }] : parts;
}

/** It does not sort them all, since a folder may have 250,000 files. */
function largest<Item>(items: Iterable<Item>, sizeOf: (item: Item) => number, limit: number): Item[] {
  let kept: Item[] = [];
  let least = 0;
  const trimmed = (): Item[] => kept.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, limit);
  for (const item of items) {
    if (sizeOf(item) <= least || kept.push(item) < 4 * limit) continue;
    kept = trimmed();
    least = sizeOf(kept[limit - 1]);
  }
  return trimmed();
}

function mainKindOf(catalog: Catalog, files: Uint32Array): FileKind {
  const sizes = new Map<FileKind, number>();
  for (const file of sampleOf(files)) {
    const kind = fileKindOf(catalog.path(file));
    sizes.set(kind, (sizes.get(kind) ?? 0) + catalog.size(file));
  }
  return [...sizes].sort((a, b) => b[1] - a[1])[0][0];
}
