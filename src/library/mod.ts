import { invalid } from '../bytes/errors';
import type { Job } from '../model/job';
import { baseName, extensionOf } from '../model/paths';
import { joinMod } from '../workspace/edits/mod-archives';
import { saverOf } from '../workspace/edits/naming';
import { safeFileName } from '../workspace/export/safe-paths';
import { emptyLayer } from '../workspace/open/empty-layer';
import { loadKinds } from '../workspace/open/varieties';
import type { Layer } from '../workspace/stack/layer';
import { modsOf, parseModPath, pathInMod } from '../workspace/stack/mods';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';

/** The kind of archive that a new mod starts with: a database where the game has one, and else a plain archive. */
export async function modKindOf({ game, layers }: Stack): Promise<{ variety: string; extension: string }> {
  const holds = game.modRules ? 'records' : 'files';
  const kinds = (await loadKinds()).filter(
    ({ variety }) => variety.game === (game.family ?? game.id) && variety.holds === holds,
  );
  if (kinds.length === 0) throw invalid('these files belong to no game, so there is no mod to make for them');
  const model = layers.findLast(({ decoder }) => decoder.id === kinds[0].format);
  const usual = model && (model.variety ?? (await (await saverOf(model)).varietyOf(model.original, model.name)));
  const { variety } = kinds.find(({ variety }) => variety.id === usual) ?? kinds[0];
  return { variety: variety.id, extension: variety.extensions[0] };
}

const isTaken = ({ layers }: Stack, name: string): boolean =>
  layers.some((layer) => (layer.mod ?? layer.name.replace(/\.\w+$/, '')).toLowerCase() === name.toLowerCase());

/** Puts an empty mod on top of a stack, and makes it the one that edits go into. Returns its first archive. */
export async function startMod(workspace: Workspace, stack: Stack, job: Job, wanted = 'MyMod'): Promise<Layer> {
  let name = wanted;
  for (let number = 2; isTaken(stack, name); number++) name = `${wanted}${number}`;
  return addFirstArchive(workspace, stack, name, job);
}

/** Gives the mod of a restored archive its database again, which was not kept if it had no edits. */
export async function completeMod(workspace: Workspace, stack: Stack, { mod }: Layer, job: Job): Promise<void> {
  if (mod && !modsOf(stack).some(({ name }) => name === mod)) await addFirstArchive(workspace, stack, mod, job);
}

async function addFirstArchive({ host }: Workspace, stack: Stack, name: string, job: Job): Promise<Layer> {
  const { variety, extension } = await modKindOf(stack);
  const place = stack.game.modRules?.databaseOf(name) ?? `${name}.${extension}`;
  const layer = joinMod(await emptyLayer(pathInMod(name, place), variety, host, job), name, stack);
  stack.addToMod(layer);
  stack.chosenMod = name;
  return layer;
}

/** Renames a mod that was started here, and the archive that is named after it. */
export function renameMod(stack: Stack, mod: string, typed: string): void {
  const name = typed.trim();
  if (name === mod) return;
  if (name === '' || safeFileName(name) !== name) throw invalid(`"${typed}" cannot be the name of a file`);
  if (name.toLowerCase() !== mod.toLowerCase() && isTaken(stack, name)) throw invalid(`${name} is open already`);
  for (const layer of stack.layers.filter((layer) => layer.mod === mod)) {
    const place = parseModPath(layer.path)?.place ?? layer.name;
    const isNamesake = layer.original.records || !stack.game.modRules;
    const renamed = `${place.slice(0, -baseName(place).length)}${name}.${extensionOf(place)}`;
    layer.input = { ...layer.input, path: pathInMod(name, isNamesake ? renamed : place) };
    layer.mod = name;
  }
  if (stack.chosenMod === mod) stack.chosenMod = name;
  stack.changed();
}
