import type { Game } from '../model/game';
import type { Job } from '../model/job';
import { extensionOf } from '../model/paths';
import { importRecords } from '../workspace/importing/record-import';
import { openLayer } from '../workspace/open/open-layer';
import { prepareSave } from '../workspace/save/save';
import { writeToBlob } from '../workspace/save/to-blob';
import type { Input, Layer } from '../workspace/stack/layer';
import { pathInMod } from '../workspace/stack/mods';
import { Workspace } from '../workspace/workspace';
import { edit } from './edit';
import { startMod } from './mod';

/** The database of a mod named `mod`, with every record among `files`. One bad record refuses the whole. */
export async function compile(
  { host, pool }: Workspace,
  game: Game,
  files: readonly Input[],
  mod: string,
  below: readonly Layer[],
  job: Job,
): Promise<{ layer: Layer; notes: string[] }> {
  const scratch = new Workspace(host, pool);
  const stack = scratch.addStack(game, false);
  for (const layer of below) stack.place(layer);
  const { variety = '' } = await startMod(scratch, stack, job);
  const { notes } = await edit(scratch, stack, 'Compile', (draft) =>
    importRecords(draft, scratch, files, job, { guessesTypes: true }),
  );

  // A record that equals the one below it was no edit, and is taken from there.
  const { catalog } = stack;
  const records = files.filter(({ path }) => extensionOf(path) === game.recordRules?.files.extensions.record);
  const members = records.map(({ path }) => ({ catalog, file: catalog.find(path) as number }));
  const path = pathInMod(mod, game.modRules?.databaseOf(mod) ?? mod);
  const save = await prepareSave({ members }, { name: path, variety, encrypt: false }, host, job);
  const layer = await openLayer({ path, source: await writeToBlob(save, job) }, host, { job });
  // They stay with the layer, so that a build can tell of guessed types again.
  layer.original = { ...layer.original, warnings: notes };
  return { layer: Object.assign(layer, { mod }), notes };
}
