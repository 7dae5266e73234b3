import { existsSync, statSync } from 'node:fs';
import { invalid } from '../bytes/errors';
import { isArchiveName } from '../library/new-archive';
import { plural } from '../model/wording';
import type { Diff } from '../node';
import type { StackOptions } from './options';
import type { Session } from './session';
import { Exit, print, say, sayFindings, watched } from './terminal';

export interface DiffCall extends StackOptions {
  patch?: boolean;
  with?: string[];
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  out?: string;
}

function formatOf({ json, csv, markdown }: DiffCall): Parameters<Diff['report']>[0] {
  if (json) return 'jsonl';
  if (csv) return 'csv';
  return markdown ? 'markdown' : 'text';
}

export async function printDiff(session: Session, oldPath: string, newPath: string, call: DiffCall): Promise<void> {
  const { out, patch, with: under = [] } = call;
  const isArchive = out !== undefined && (await namesNewArchive(out));
  const before = await session.open([...under, oldPath]);
  const after = await session.open([...(patch ? [] : under), newPath]);
  const diff = await before.diff(after, { patch, ...watched() });
  if (diff.changes.length > 0) process.exitCode = Exit.partly;

  for await (const text of diff.report(formatOf(call), watched())) await print(text);
  for (const { path, error } of diff.changes) if (error) say(`error: ${path}: ${error}`);
  say(diff.summary);

  if (isArchive) {
    const { entryCount, notes } = await diff.save(out, watched());
    for (const note of notes) say(note);
    say(`${out} written: ${plural(entryCount, 'entry', 'entries')}`);
  } else if (out !== undefined) {
    const { written, findings } = await diff.export(out, watched());
    sayFindings(findings);
    say(`${plural(written, 'file')} written to ${out}`);
  }
}

/** Whether `out` names a new archive and not a folder. An archive that exists is refused. */
async function namesNewArchive(out: string): Promise<boolean> {
  if (!(await isArchiveName(out))) return false;
  if (!existsSync(out)) return true;
  if (statSync(out).isDirectory()) return false;
  throw invalid(`${out} exists already and was left as it is. Choose another --out`);
}
