import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { invalid } from '../bytes/errors';
import { prepareArchive } from '../library/save';
import { extensionOf } from '../model/paths';
import { plural } from '../model/wording';
import type { Comparison } from '../workspace/diff/change';
import { loadKinds } from '../workspace/save/varieties';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import { chooseVariety, writeChecked } from './pack-folder';
import { say, terminalJob } from './terminal';

/** Whether `out` names a new archive and not a folder. An archive that exists is refused. */
export async function namesNewArchive(out: string): Promise<boolean> {
  if (!(await loadKinds()).some(({ variety }) => variety.extensions.includes(extensionOf(out)))) return false;
  if (!existsSync(out)) return true;
  if (statSync(out).isDirectory()) return false;
  throw invalid(`${out} exists already and was left as it is. Choose another --out`);
}

export async function writePatch(workspace: Workspace, stack: Stack, changes: Comparison, out: string): Promise<void> {
  const { layers } = changes.catalogs.after;
  const model = layers.findLast(({ name }) => extensionOf(name) === extensionOf(out)) ?? layers.at(-1);
  const choices = { name: basename(out), variety: await chooseVariety({ out }, model), encrypt: false };
  const save = await prepareArchive(workspace, stack, { changes }, choices, terminalJob('Preparing'));
  await writeChecked(save, out);
  for (const note of save.notes) say(note);
  say(`${out} written: ${plural(save.entryCount, 'entry', 'entries')}`);
}
