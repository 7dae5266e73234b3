import { isNameOf } from '../../assets';
import type { Job } from '../../model/job';
import { runBatches } from '../bulk/run-batches';
import { lookupsOf } from '../decode/lookups';
import { traitsOf } from '../decode/traits';
import type { Pool } from '../pool';
import { Recent } from '../recent';
import { type Catalog, perCatalog } from '../stack/catalog';
import { filterFiles } from '../tree/filter';
import { type Folder, rootOf } from '../tree/folders';
import type { Thumbnail } from './thumbnails';

const PICTURED_SHAPES = ['picture', 'scene'] as const;

const recentGalleries = perCatalog(() => new Recent<readonly number[]>(2));

export type GalleryScope = { folder: string } | { filter: string };

/** A folder's own files, then those of each folder in it. */
function inReadingOrder(top: Folder | undefined): number[] {
  const lists: (readonly number[])[] = [];
  const waiting = top ? [top] : [];
  for (let folder = waiting.pop(); folder; folder = waiting.pop()) {
    lists.push(folder.files);
    for (const child of folder.folders.toReversed()) waiting.push(child);
  }
  return lists.flat();
}

/** The files of a gallery. Only their names are looked at, since reading 70,000 would take long. */
export function galleryFiles(catalog: Catalog, of: GalleryScope, allFiles: boolean): Promise<readonly number[]> {
  return recentGalleries(catalog).get(JSON.stringify([of, allFiles]), async () => {
    const files =
      'filter' in of ? await filterFiles(catalog, of.filter) : inReadingOrder(rootOf(catalog).find(of.folder));
    return allFiles
      ? files
      : files.filter((file) => PICTURED_SHAPES.some((kind) => isNameOf(kind, catalog.path(file))));
  });
}

/** In the order of `files`. */
export async function makeThumbnails(
  catalog: Catalog,
  files: readonly number[],
  pool: Pool,
  job: Job,
): Promise<Thumbnail[]> {
  const thumbnails: Thumbnail[] = [];
  await runBatches(catalog, files, pool, job, {
    run: (group, signal) =>
      pool.tasks.convert.thumbnails(
        {
          batch: group.batch,
          paths: group.files.map((file) => catalog.path(file)),
          traits: traitsOf(catalog, group.files[0]),
        },
        { signal, callbacks: lookupsOf(catalog) },
      ),
    take: (made, group) => group.files.forEach((file, index) => (thumbnails[files.indexOf(file)] = made[index])),
  });
  return thumbnails;
}
