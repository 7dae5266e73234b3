import type { GameList, NewEntry } from '../../model/game-list';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Workspace } from '../../workspace/workspace';
import { addEntryLike, filesOfEntries, findEntries, listNamed } from '../lists';
import type { Edited } from './edits';
import type { Page, RowRange } from './tree';
import { viewOf } from './views';

export type ListView = Pick<GameList, 'id' | 'label' | 'noun' | 'source'> & { canCopy: boolean };

export async function all(stack: number, _call: Call, workspace: Workspace): Promise<ListView[]> {
  const lists = (await workspace.stack(stack).game.loadLists?.()) ?? [];
  return lists.map(({ id, label, noun, source, copy }) => ({ id, label, noun, source, canCopy: copy !== undefined }));
}

export interface ListAddress {
  stack: number;
  list: string;
}

export interface EntryRow {
  id: number;
  name: string;
  table: { path: string; ref?: FileRef };
  /** `ref` is absent where the file is missing. */
  files: { role: string; path: string; ref?: FileRef }[];
}

export async function rows(
  { list, filter, start, count, ...address }: ListAddress & { filter: string } & RowRange,
  call: Call,
  workspace: Workspace,
): Promise<Page<EntryRow>> {
  const stack = workspace.stack(address.stack);
  const { catalog } = stack;
  const refOf = (file: number | undefined): FileRef | undefined =>
    file === undefined ? undefined : catalog.refOf(file);
  const found = await findEntries(workspace, stack, await listNamed(stack, list), filter);
  const entries = found.slice(start, start + count);
  const files = await filesOfEntries(workspace, stack, entries, call);
  return {
    total: found.length,
    rows: entries.map(({ id, name, table }, index) => ({
      id,
      name,
      table: { path: table, ref: refOf(catalog.find(table)) },
      files: files[index].map(({ role, path, file }) => ({ role, path, ref: refOf(file) })),
    })),
  };
}

export async function entry(
  { id, ...address }: ListAddress & { id: number },
  call: Call,
  workspace: Workspace,
): Promise<EntryRow | undefined> {
  const found = await rows({ ...address, filter: `${id}`, start: 0, count: 8 }, call, workspace);
  return found.rows.find((row) => row.id === id);
}

/** One above the highest. */
export async function freeId({ stack: id, list }: ListAddress, _call: Call, workspace: Workspace): Promise<number> {
  const stack = workspace.stack(id);
  return ((await findEntries(workspace, stack, await listNamed(stack, list))).at(-1)?.id ?? 0) + 1;
}

export async function addLike(
  input: ListAddress & { like: number; entry: NewEntry },
  call: Call,
  workspace: Workspace,
): Promise<Edited> {
  const stack = workspace.stack(input.stack);
  const result = await addEntryLike(
    workspace,
    stack,
    await listNamed(stack, input.list),
    input.like,
    input.entry,
    call,
  );
  return { ...result, stacks: viewOf(workspace) };
}
