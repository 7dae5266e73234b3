import { inTurns, type Job } from '../../model/job';
import type { Spelling } from '../../model/paths';
import { REPORT_NAME } from '../findings';
import type { Catalog } from '../stack/catalog';
import { type Destination, PathAllocator } from './safe-paths';

const PATHS_AT_ONCE = 512;

export interface ExportOptions {
  /** By default, paths are as the tree shows them. */
  spelling?: Spelling;
  /** Saves pictures as PNG and tables as CSV. */
  convert?: boolean;
}

/** Where each file of an export goes. */
export interface ExportPlan {
  catalog: Catalog;
  files: readonly number[];
  /** A file's path changes once it has been converted. */
  paths: Map<number, string>;
  convert: boolean;
  allocator: PathAllocator;
  /** The files that did not get the path they have in the tree. */
  renamed: ReadonlySet<number>;
}

export async function planExport(
  catalog: Catalog,
  files: readonly number[],
  destination: Destination,
  job: Job,
  { spelling, convert = false }: ExportOptions = {},
): Promise<ExportPlan> {
  const allocator = new PathAllocator(destination);
  const wanted: string[] = [];
  await inTurns(files, job, (_, index) => {
    if (index === wanted.length) wanted.push(...catalog.paths(files.slice(index, index + PATHS_AT_ONCE), spelling));
    allocator.claimFoldersOf(wanted[index]);
  });
  allocator.claimExactly(REPORT_NAME);
  const paths = new Map<number, string>();
  const renamed = new Set<number>();
  // Those that can keep their path go first, so that no renamed file takes it from them.
  for (const secondary of [false, true]) {
    await inTurns(files, job, (file, index) => {
      if (catalog.isSecondary(file) === secondary && allocator.claimExactly(wanted[index]))
        paths.set(file, wanted[index]);
    });
  }
  await inTurns(files, job, (file, index) => {
    if (paths.has(file)) return;
    paths.set(file, allocator.claim(wanted[index], catalog.variant(file)));
    renamed.add(file);
  });
  return { catalog, files, paths, convert, allocator, renamed };
}
