import type { Game } from '../model/game';
import type { Job } from '../model/job';
import { extensionOf } from '../model/paths';
import { plural } from '../model/wording';
import { Problems } from '../workspace/importing/problems';
import { importRecords } from '../workspace/importing/record-import';
import { openLayer } from '../workspace/open/open-layer';
import { prepareSave } from '../workspace/save/save';
import { writeToBlob } from '../workspace/save/to-blob';
import type { Input, Layer } from '../workspace/stack/layer';
import { pathInMod } from '../workspace/stack/mods';
import { Workspace } from '../workspace/workspace';
import { type EditResult, edit } from './edit';
import { startMod } from './mod';

const MAX_NAMED = 10;

function describeFaults(faults: readonly string[]): string | undefined {
  if (faults.length === 0) return undefined;
  const more = faults.length > MAX_NAMED ? `; and ${faults.length - MAX_NAMED} more` : '';
  return `it lacks ${plural(faults.length, 'record')} that did not compile: ${faults.slice(0, MAX_NAMED).join('; ')}${more}`;
}

/** The database of a mod named `mod`, with every record among `files`. One that has a fault is left out, and named as a loss. */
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
  const isRecord = ({ path }: Input): boolean => extensionOf(path) === game.recordRules?.files.extensions.record;
  const importAll = (some: readonly Input[], problems?: Problems): Promise<EditResult> =>
    edit(scratch, stack, 'Compile', (draft) =>
      importRecords(draft, scratch, some, job, { guessesTypes: true, problems }),
    );
  const problems = new Problems();
  const good = (): Input[] => files.filter(({ path }) => !problems.byPath.has(path));
  // A refused import changes nothing, so the good records are imported again without the others.
  const { notes } = await importAll(files, problems).catch((error) => {
    job.signal.throwIfAborted();
    if (problems.byPath.size === 0 || !good().some(isRecord)) throw error;
    return importAll(good());
  });

  // A record that equals the one below it was no edit, and is taken from there.
  const { catalog } = stack;
  const members = good()
    .filter(isRecord)
    .map(({ path }) => ({ catalog, file: catalog.find(path) as number }));
  const path = pathInMod(mod, game.modRules?.databaseOf(mod) ?? mod);
  const save = await prepareSave({ members }, { name: path, variety, encrypt: false }, host, job);
  const layer = await openLayer({ path, source: await writeToBlob(save, job) }, host, { job });
  // They stay with the layer, so that a build can tell of guessed types again.
  layer.original = { ...layer.original, warnings: notes, loss: describeFaults([...problems.byPath.values()]) };
  return { layer: Object.assign(layer, { mod }), notes };
}
