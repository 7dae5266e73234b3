import { invalid } from '../bytes/errors';
import type { GameList, ListEntry, NewEntry } from '../model/game-list';
import { type Job, UNWATCHED } from '../model/job';
import { foldPath } from '../model/paths';
import { assetContext } from '../workspace/decode/context';
import { lookupsOf } from '../workspace/decode/lookups';
import { Recent } from '../workspace/recent';
import { type Catalog, perCatalog } from '../workspace/stack/catalog';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import { type EditResult, edit } from './edit';

const LISTS_KEPT = 4;
const MAX_ID = 2 ** 31 - 1;

/** A file that an entry names. `file` is absent where the stack does not have it. */
export interface EntryFile {
  role: string;
  path: string;
  file?: number;
}

const readerOf = (catalog: Catalog, { host }: Workspace, job: Job): ReturnType<typeof assetContext> =>
  assetContext({ path: '', codePage: 'utf-8' }, lookupsOf(catalog), host, job);

export async function listNamed({ game }: Stack, id: string): Promise<GameList> {
  const list = (await game.loadLists?.())?.find((known) => known.id === id);
  if (!list) throw invalid(`${game.label} has no list of ${id}`);
  return list;
}

const keptEntries = perCatalog(() => new Recent<ListEntry[]>(LISTS_KEPT));

/** The entries whose id is `filter`, and then those whose name has it. Many calls wait for one reading, so it is never cancelled. */
export async function findEntries(
  workspace: Workspace,
  { catalog }: Stack,
  list: GameList,
  filter = '',
): Promise<ListEntry[]> {
  const all = await keptEntries(catalog).get(list.id, () => list.read(readerOf(catalog, workspace, UNWATCHED)));
  const fold = (text: string): string => foldPath(text).replaceAll('_', ' ');
  const needle = fold(filter.trim());
  if (needle === '') return all;
  const exact = all.filter(({ id, name }) => `${id}` === needle || fold(name) === needle);
  const has = ({ id, name }: ListEntry): boolean => `${id}`.startsWith(needle) || fold(name).includes(needle);
  return [...new Set([...exact, ...all.filter(has)])];
}

/** For each entry, its files. One that is optional and absent is left out. */
export async function filesOfEntries(
  workspace: Workspace,
  { catalog }: Stack,
  entries: readonly ListEntry[],
  job: Job,
): Promise<EntryFile[][]> {
  const { resolve } = readerOf(catalog, workspace, job);
  const filesOf = async ({ references }: ListEntry): Promise<EntryFile[]> => {
    const paths = await Promise.all(references.map(resolve));
    return references.flatMap(({ role, path, optional }, index) => {
      const found = paths[index];
      return found === undefined ? (optional ? [] : { role, path }) : { role, path: found, file: catalog.find(found) };
    });
  };
  return Promise.all(entries.map(filesOf));
}

/** Copies the files and the table entries of `like`, as one step of Undo. */
export function addEntryLike(
  workspace: Workspace,
  stack: Stack,
  list: GameList,
  like: number,
  given: NewEntry,
  job: Job,
): Promise<EditResult> {
  const entry = { id: given.id, name: given.name.trim(), fileName: given.fileName.trim() };
  return edit(workspace, stack, `Add ${entry.name}`, async (draft) => {
    const entries = await findEntries(workspace, stack, list);
    const [original, rival] = [like, entry.id].map((wanted) => entries.find(({ id }) => id === wanted));
    if (!list.copy || !original) throw invalid(`there is no ${list.noun} ${like} to copy`);
    if (!Number.isInteger(entry.id) || entry.id < 1 || entry.id > MAX_ID)
      throw invalid(`the id has to be a whole number from 1 to ${MAX_ID}`);
    if (rival) throw invalid(`${rival.name} has the id ${entry.id} already`);
    if (entry.name === '') throw invalid('it needs a name');
    if (!/^[^\\/:*?<>|.]+$/.test(entry.fileName))
      throw invalid('the name of its files cannot be empty, or have a folder or an extension');
    for (const { path, bytes } of await list.copy(readerOf(draft.catalog, workspace, job), original, entry))
      await draft.put(path, bytes);
  });
}
