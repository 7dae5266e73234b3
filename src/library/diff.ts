import type { Job } from '../model/job';
import type { Spelling } from '../model/paths';
import { type Both, type Comparison, mapBoth, newFilesOf } from '../workspace/diff/change';
import { compare } from '../workspace/diff/compare';
import { listEdits } from '../workspace/diff/edits';
import { labelChanges } from '../workspace/diff/records';
import type { ExportResult } from '../workspace/export/export-files';
import type { ExportTarget } from '../workspace/export/target';
import { recoverNames } from '../workspace/names/recover';
import { Catalog } from '../workspace/stack/catalog';
import type { Layer } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import { exportTo } from './export';

export interface StackComparison extends Comparison {
  /** The catalogs that the stacks had when they were compared. Once a stack has another, the result is out of date. */
  madeFrom: Both<Catalog>;
}

async function compareWith(
  find: (catalogs: Both<Catalog>) => Comparison | Promise<Comparison>,
  workspace: Workspace,
  stacks: Both<Stack>,
  job: Job,
): Promise<StackComparison> {
  for (const stack of new Set([stacks.before, stacks.after])) await recoverNames(workspace, stack, job);
  const madeFrom = mapBoth(stacks, ({ catalog }) => catalog);
  const comparison = await find(madeFrom);
  await labelChanges(comparison, stacks, workspace.pool, job);
  job.signal.throwIfAborted();
  return { ...comparison, madeFrom };
}

/** Compares two versions. With `layers`, each version is only those layers of its stack, from the bottom up. */
export function compareStacks(
  workspace: Workspace,
  stacks: Both<Stack>,
  job: Job,
  layers?: Both<Layer[]>,
): Promise<StackComparison> {
  const find = (whole: Both<Catalog>): Promise<Comparison> =>
    compare(layers ? mapBoth(layers, (some) => new Catalog(some)) : whole, workspace.pool, job);
  return compareWith(find, workspace, stacks, job);
}

/** Compares a stack as it is on disk with the same stack as it has been edited. */
export const compareEdits = (workspace: Workspace, stack: Stack, job: Job): Promise<StackComparison> =>
  compareWith(() => listEdits(stack), workspace, { before: stack, after: stack }, job);

/** Exports the files that were added, changed or moved. */
export function exportChanges(
  { pool }: Workspace,
  { catalogs, changes }: Comparison,
  target: ExportTarget,
  job: Job,
  spelling?: Spelling,
): Promise<ExportResult> {
  return exportTo(target, catalogs.after, newFilesOf(changes), { spelling }, pool, job);
}
