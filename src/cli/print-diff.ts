import { existsSync, statSync } from 'node:fs';
import { invalid } from '../bytes/errors';
import { isArchiveName } from '../library/new-archive';
import { plural } from '../model/wording';
import type { Diff } from '../node';
import type { StackOptions, WritingOptions } from './options';
import type { CommandSession } from './session';
import { Exit, print, say, sayFindings, watched } from './terminal';

export interface DiffCall extends StackOptions, WritingOptions {
  patch?: boolean;
  patchFile?: string;
  with?: string[];
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  leaveOut?: string[];
  out?: string;
}

function formatOf({ json, csv, markdown }: DiffCall): Parameters<Diff['report']>[0] {
  if (json) return 'jsonl';
  if (csv) return 'csv';
  return markdown ? 'markdown' : 'text';
}

export async function printDiff(
  session: CommandSession,
  oldPath: string,
  newPath: string,
  call: DiffCall,
): Promise<void> {
  const { out, patch, patchFile, with: under = [], game, encrypt, target, overwrite } = call;
  if (patchFile !== undefined && !(await namesNewArchive(patchFile, overwrite)))
    throw invalid(`--patch ${patchFile}: give the name of an archive to write, such as update.thor`);
  const isArchive = out !== undefined && (await namesNewArchive(out, overwrite));
  const before = await session.open([...under, oldPath]);
  const after = await session.open([...(patch ? [] : under), newPath]);
  const diff = await before.diff(after, { patch, ...watched() });
  if (diff.changes.length > 0) process.exitCode = Exit.partly;

  for await (const text of diff.report(formatOf(call), { leaveOut: call.leaveOut, ...watched() })) await print(text);
  for (const { path, error } of diff.changes) if (error) say(`error: ${path}: ${error}`);
  say(diff.summary);

  for (const archive of [patchFile, isArchive ? out : undefined]) {
    if (archive === undefined) continue;
    const { entryCount, notes } = await diff.save(archive, { game, encrypt, target, overwrite, ...watched() });
    for (const note of notes) say(note);
    say(`${archive} written: ${plural(entryCount, 'entry', 'entries')}`);
  }
  if (out !== undefined && !isArchive) {
    const { written, findings } = await diff.export(out, { overwrite, ...watched() });
    sayFindings(findings);
    say(`${plural(written, 'file')} written to ${out}`);
  }
}

/** Whether `out` names a new archive and not a folder. An archive that exists is refused, unless it may be overwritten. */
async function namesNewArchive(out: string, overwrite = false): Promise<boolean> {
  if (!(await isArchiveName(out))) return false;
  if (!existsSync(out)) return true;
  if (statSync(out).isDirectory()) return false;
  if (overwrite) return true;
  throw invalid(`${out} exists already and was left as it is. Choose another name, or give --overwrite`);
}
