import { newFilesOf, summarize } from '../../workspace/diff/change';
import { writeReport } from '../../workspace/diff/report';
import type { Stack } from '../../workspace/stack/stack';
import { compareStacks } from '../diff';
import { saveToDisk } from '../new-archive';
import { jobOf } from '../session';
import type { DiffOptions } from '../types/options';
import type { Diff } from '../types/stack';
import { exportToFolderOrStream } from './export';
import type { StackHandle } from './handle';

/** The very same layers lie on both sides, so that only what the patch touches is read. */
function patched(base: Stack, { stack: patch, session: { workspace } }: StackHandle): Stack {
  const stack = workspace.addStack(patch.game, false);
  // Only the comparison refers to it, so it must not keep the session open.
  workspace.closeStack(stack.id);
  for (const layer of [...base.layers, ...patch.layers]) stack.place(layer);
  for (const archive of patch.unopened.values()) stack.addUnopened(archive);
  return stack;
}

export async function diffOf({ stack: before }: StackHandle, later: StackHandle, options: DiffOptions): Promise<Diff> {
  const { session } = later;
  const { workspace } = session;
  session.alsoReads?.(before.layers);
  const after = options.patch ? patched(before, later) : later.stack;
  const comparison = await compareStacks(workspace, { before, after }, jobOf(options, 'Comparing'));
  const { catalogs, changes } = comparison;
  return {
    changes: changes.map(({ before: _before, after: _after, ...change }) => change),
    summary: summarize(comparison),
    report: (format, options = {}) =>
      writeReport(comparison, format, workspace, jobOf(options, 'Comparing'), options.leaveOut),
    export: (to, options = {}) => exportToFolderOrStream(session, catalogs.after, newFilesOf(changes), to, options),
    save: (path, options = {}) => saveToDisk(session, after, { changes: comparison }, path, options),
  };
}
