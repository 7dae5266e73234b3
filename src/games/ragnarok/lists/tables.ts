import type { StackReader } from '../../../model/game-list';
import { inNaturalOrder } from '../../../model/natural-order';
import type { Cell } from '../../../model/shapes/table';

/** The folder of the client's interface pictures. */
export const INTERFACE = 'data/texture/유저인터페이스/';
/** A client of Lua 5.1 reads the first, and an older one the second. */
const LUA_FOLDERS = ['data/luafiles514/lua files/', 'data/lua files/'];
const MAX_ITEM_FILES = 16;

export interface TableRows {
  path: string;
  /** The code page of its texts. */
  encoding?: string;
  rows: ((column: string) => Cell)[];
}

export const textOf = (cell: Cell): string => `${(typeof cell === 'object' ? cell?.[0] : cell) ?? ''}`.trim();

/** Nothing for a name in place of an id, as where the file of ids is absent. */
export const idOf = (cell: Cell): number | undefined => (/^\d+$/.test(textOf(cell)) ? Number(textOf(cell)) : undefined);

/** The first of `paths` that exists. */
export async function readTable(stack: StackReader, ...paths: string[]): Promise<TableRows | undefined> {
  const path = await stack.resolve({ path: paths[0], fallbacks: paths.slice(1), role: 'table', from: '' });
  const decoded = path === undefined ? undefined : await stack.load(path, 'table');
  if (path === undefined || !decoded) return undefined;
  const columns = new Map(decoded.shape.columns.map(({ name, cells }) => [name, cells]));
  return {
    path,
    encoding: decoded.settings?.find(({ id }) => id === 'encoding')?.value,
    rows: Array.from({ length: decoded.shape.rowCount }, (_, row) => (column) => columns.get(column)?.[row] ?? null),
  };
}

/** `name` is its path below the `lua files` folder, without the extension. */
export const readLuaTable = (stack: StackReader, name: string): Promise<TableRows | undefined> =>
  readTable(stack, ...LUA_FOLDERS.flatMap((folder) => [`${folder}${name}.lub`, `${folder}${name}.lua`]));

/** The texts of one column, by the ids in another. */
export function textsById(table: TableRows | undefined, idColumn: string, column: string): Map<number, string> {
  const texts = new Map<number, string>();
  for (const row of table?.rows ?? []) {
    const id = idOf(row(idColumn));
    if (id !== undefined) texts.set(id, textOf(row(column)));
  }
  return texts;
}

/** `itemInfo.lub` and its kin, such as a server's `itemInfo_C.lua`. The plain name comes first, and later files win. */
export async function itemInfoPaths(stack: StackReader): Promise<string[]> {
  const paths = await stack.findSiblings('**/iteminfo*.lu?', MAX_ITEM_FILES);
  return inNaturalOrder(paths, (path) => path.replace(/\.lu.$/i, ''));
}
