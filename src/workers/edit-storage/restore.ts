import type { Bytes } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { invalid } from '../../bytes/errors';
import { commonGame, gameOf } from '../../games';
import type { Job } from '../../model/job';
import { type CarriedEdit, combine } from '../../workspace/edits/combine';
import { joinMod } from '../../workspace/edits/mod-archives';
import { snapshotsOf } from '../../workspace/edits/snapshots';
import { emptyLayer } from '../../workspace/open/empty-layer';
import type { Step } from '../../workspace/stack/history';
import type { Layer } from '../../workspace/stack/layer';
import { parseModPath } from '../../workspace/stack/mods';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';
import { deleteSet, keyRangeOf, openDatabase, type SetV1, type StoredSet } from './database';
import { lockSet, type Unlock } from './locks';
import { matchOf } from './offers';
import { decodePage, type EditRow } from './pages';
import { editsSince } from './since-save';
import { forgetRefusals, inOrder, setWriterOf, writeEdits } from './sync';

const LABEL = 'Restore edits';
/** Each stored file that is being read takes a file descriptor. */
const V1_ROWS_AT_ONCE = 256;

export interface Restored {
  layer: Layer;
  count: number;
  /** How many edits did not fit. The set then stays in storage. */
  leftCount: number;
}

async function takeSet(id: string): Promise<Unlock> {
  const unlock = await lockSet(id);
  if (!unlock) throw invalid('these edits are open in another tab');
  return unlock;
}

export function discardSet(id: string, workspace: Workspace): Promise<void> {
  return inOrder(workspace, async () => {
    const unlock = await takeSet(id);
    await deleteSet(id).finally(unlock);
    forgetRefusals(workspace);
  });
}

/** Adds a set's edits to those of `layer`. Without one, the set's new archive is started again. */
export function restoreSet(id: string, layer: Layer | undefined, workspace: Workspace, job: Job): Promise<Restored> {
  return inOrder(workspace, async () => {
    const unlock = await takeSet(id);
    let target: Layer | undefined;
    try {
      const set = await (await openDatabase()).get('sets', id);
      if (!set) throw invalid('these edits have been restored or discarded in another tab');
      const match = layer ? await matchOf(set, layer, workspace.host) : 'own';
      if (match === undefined) throw invalid('these edits were made to another archive');
      target = layer ?? (await startAgain(set, workspace, job));
      return 'fingerprint' in set
        ? await restoreV1(set, target, workspace, job)
        : await restore(set, match, target, workspace, job, unlock);
    } finally {
      if (!target || setWriterOf(target, workspace).id !== id) unlock();
    }
  });
}

function startAgain(set: StoredSet | SetV1, { host }: Workspace, job: Job): Promise<Layer> {
  if (!('archive' in set) || set.archive.variety === undefined) throw invalid('open the archive of these edits first');
  return emptyLayer(set.archive.name, set.archive.variety, host, job);
}

/** An archive of a mod goes back on top of its game, which may also be opened afterwards. */
function placeStarted(layer: Layer, workspace: Workspace): void {
  const game = gameOf(layer);
  const mod = parseModPath(layer.path)?.mod;
  if (!mod) return workspace.addStack(game, false).place(layer);
  const hasPlace = ({ layers }: Stack): boolean =>
    layers.some(({ path, edits }) => path === layer.path && edits.count > 0);
  const stack =
    workspace.stacks.findLast((open) => commonGame(open.game, game) && !hasPlace(open)) ??
    workspace.addStack(game, true);
  const empty = stack.layers.find(({ path }) => path === layer.path);
  stack.addToMod(joinMod(layer, mod, stack), empty);
  if (empty) workspace.remove(stack, empty);
  stack.chosenMod = mod;
}

const listOf = (strings: ByteStrings | undefined): Bytes[] =>
  strings ? Array.from(strings.starts, (_, index) => byteStringAt(strings, index)) : [];

const carried = ({ original }: Layer, { entry, edit }: Pick<EditRow, 'entry' | 'edit'>): CarriedEdit => ({
  entry: entry < original.entries.count ? entry : undefined,
  edit,
});

async function restore(
  set: StoredSet,
  match: 'own' | number,
  layer: Layer,
  workspace: Workspace,
  job: Job,
  unlock: Unlock,
): Promise<Restored> {
  const database = await openDatabase();
  const pages = new Map<number, EditRow[]>();
  for (const key of await database.getAllKeys('pages', keyRangeOf(set.id))) {
    job.signal.throwIfAborted();
    const page = await database.get('pages', key);
    if (page) pages.set(key[1], await decodePage(page));
  }
  const rows = new Map([...pages.values()].flat().map((row) => [row.entry, row]));
  const saves = await database.getAll('saves', keyRangeOf(set.id));
  const addedStrings = listOf(set.addedStrings);
  job.signal.throwIfAborted();

  if (match !== 'own') {
    const { edits, lostCount } = editsSince(saves[match], rows, layer);
    const strings = [...listOf(saves[match].ownStrings), ...addedStrings];
    return addEdits(set.id, edits, strings, layer, workspace, lostCount);
  }
  const { edits } = layer;
  if (edits.count + edits.addedCount + edits.addedStrings.length > 0) {
    const strings = [...listOf(layer.original.records?.strings), ...addedStrings];
    const all = Array.from(rows.values(), (row) => carried(layer, row));
    return addEdits(set.id, all, strings, layer, workspace);
  }

  if (set.archive.variety !== undefined) placeStarted(layer, workspace);
  edits.addedCount = set.addedCount;
  for (const string of addedStrings) edits.addedStrings.push(string);
  const steps = Array.from(rows.values(), ({ entry, edit }): Step => ({ layer, entry, after: edit }));
  workspace.history.perform({ label: LABEL, steps });
  await setWriterOf(layer, workspace).adopt(set, pages, saves, unlock);
  return { layer, count: steps.length, leftCount: 0 };
}

async function restoreV1(set: SetV1, layer: Layer, workspace: Workspace, job: Job): Promise<Restored> {
  const database = await openDatabase();
  const keys = await database.getAllKeys('edits', keyRangeOf(set.id));
  const edits: CarriedEdit[] = [];
  for (let start = 0; start < keys.length; start += V1_ROWS_AT_ONCE) {
    const some = keys.slice(start, start + V1_ROWS_AT_ONCE);
    const values = await database.getAll('edits', IDBKeyRange.bound(some[0], some.at(-1)));
    const blobs = values.flatMap(({ content }) => (content instanceof Blob ? [content] : []));
    const copies = await snapshotsOf(blobs, job);
    values.forEach(({ name, content, className, baseline, removed }, index) => {
      const held = content instanceof Blob ? copies.get(content) : content;
      edits.push(
        carried(layer, { entry: some[index][1], edit: { name, content: held, className, baseline, removed } }),
      );
    });
  }
  return addEdits(set.id, edits, [...listOf(layer.original.records?.strings), ...set.addedStrings], layer, workspace);
}

/** The old set goes only once all of it is stored again with the layer's other edits. */
async function addEdits(
  id: string,
  edits: CarriedEdit[],
  strings: Bytes[],
  layer: Layer,
  workspace: Workspace,
  lostCount = 0,
): Promise<Restored> {
  const { count, conflictCount } = await combine({ label: LABEL, edits, strings }, layer, workspace.history);
  const leftCount = lostCount + conflictCount;
  const failure = await writeEdits(layer, setWriterOf(layer, workspace));
  if (!failure && leftCount === 0) await deleteSet(id);
  return { layer, count, leftCount };
}
