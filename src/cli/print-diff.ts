import { compareStacks, exportChanges } from '../library/diff';
import { diskTarget } from '../library/node/disk-target';
import { plural } from '../model/wording';
import { type Both, summarize } from '../workspace/diff/change';
import { type ReportFormat, writeReport } from '../workspace/diff/report';
import type { StackOptions } from './options';
import type { Session } from './session';
import { Exit, print, say, sayFindings, terminalJob } from './terminal';
import { namesNewArchive, writePatch } from './write-patch';

export interface DiffOptions extends StackOptions {
  patch?: boolean;
  with?: string[];
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  out?: string;
}

function formatOf({ json, csv, markdown }: DiffOptions): ReportFormat {
  if (json) return 'jsonl';
  if (csv) return 'csv';
  return markdown ? 'markdown' : 'text';
}

export async function printDiff(session: Session, paths: Both<string>, options: DiffOptions): Promise<void> {
  const { workspace } = session;
  const isArchive = options.out !== undefined && (await namesNewArchive(options.out));
  const stacks = {
    before: await session.openStack([...(options.with ?? []), paths.before]),
    after: await session.openStack([...(options.patch ? [] : (options.with ?? [])), paths.after]),
  };
  if (options.patch) {
    // The very same layers on both sides, so that only what the patch touches is read.
    for (const [position, layer] of stacks.before.layers.entries()) stacks.after.place(layer, position);
  }
  const job = terminalJob('Comparing');
  const comparison = await compareStacks(workspace, stacks, job);
  const { changes } = comparison;
  if (changes.length > 0) process.exitCode = Exit.partly;

  for await (const text of writeReport(comparison, formatOf(options), workspace, job)) await print(text);
  for (const { path, error } of changes) if (error) say(`error: ${path}: ${error}`);
  say(summarize(comparison));

  if (options.out === undefined) return;
  if (isArchive) return writePatch(workspace, stacks.after, comparison, options.out);
  const target = diskTarget(session, options.out, false);
  const { written, findings } = await exportChanges(workspace, comparison, target, terminalJob('Extracting'));
  sayFindings(findings);
  say(`${plural(written, 'file')} written to ${options.out}`);
}
