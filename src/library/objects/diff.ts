import { mapBoth, newFilesOf, summarize } from '../../workspace/diff/change';
import { compare } from '../../workspace/diff/compare';
import { labelChanges } from '../../workspace/diff/records';
import { writeReport } from '../../workspace/diff/report';
import { recoverNames } from '../../workspace/names/recover';
import { changesOf } from '../../workspace/save/contents';
import { Stack } from '../../workspace/stack/stack';
import { saveToDisk } from '../new-archive';
import { jobOf } from '../session';
import type { DiffOptions } from '../types/options';
import type { Diff } from '../types/stack';
import { exportToFolderOrStream } from './export';
import type { StackHandle } from './handle';

/** The very same layers lie on both sides, so that only what the patch touches is read. */
async function patched(base: Stack, { stack: patch, session }: StackHandle, options: DiffOptions): Promise<Stack> {
  const stack = new Stack(patch.game, false);
  for (const layer of [...base.layers, ...patch.layers]) stack.place(layer);
  for (const archive of patch.unopened.values()) stack.addUnopened(archive);
  await recoverNames(session.workspace, stack, jobOf(options, 'Recovering names'));
  return stack;
}

export async function diffOf({ stack: before }: StackHandle, later: StackHandle, options: DiffOptions): Promise<Diff> {
  const { session } = later;
  const { workspace } = session;
  const stacks = { before, after: options.patch ? await patched(before, later, options) : later.stack };
  const job = jobOf(options, 'Comparing');
  const comparison = await compare(
    mapBoth(stacks, ({ catalog }) => catalog),
    workspace.pool,
    job,
  );
  await labelChanges(comparison, stacks, workspace.pool, job);
  const { catalogs, changes } = comparison;
  return {
    changes: changes.map(({ before: _before, after: _after, ...change }) => change),
    summary: summarize(comparison),
    report: (format, options = {}) => writeReport(comparison, format, workspace, jobOf(options, 'Comparing')),
    export: (to, options = {}) => exportToFolderOrStream(session, catalogs.after, newFilesOf(changes), to, options),
    save: async (path, options = {}) =>
      saveToDisk(session, changesOf(comparison), catalogs.after.layers, path, options),
  };
}
