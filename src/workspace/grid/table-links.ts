import { isPictureName } from '../../assets';
import { UNWATCHED } from '../../model/job';
import type { Cell } from '../../model/shapes/table';
import { contextOfFile, decodeInPool } from '../decode/decode';
import type { LinkedFile } from '../links/meaning';
import { narrowed } from '../query/narrow';
import { cellText } from '../sheets/sheet';
import type { TableSheet } from '../sheets/table-sheet';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Workspace } from '../workspace';
import type { TableSource } from './sources';

export interface CellLink extends LinkedFile {
  /** Set where the cell names a row of the table at `path`, which `query` finds. */
  row?: { path: string; query: string };
}

/** Gives the files that a row's cells name, by the cell's place in `columns`. Nothing if no column has links. */
export function linkFinder(
  workspace: Workspace,
  { stack, file }: TableSource,
  sheet: TableSheet,
  columns: readonly string[],
): ((cells: readonly Cell[]) => Promise<(CellLink | undefined)[]>) | undefined {
  const links = columns.map((name) => sheet.linkOf(name));
  if (!links.some(Boolean)) return undefined;
  const catalog = workspace.catalog(stack);
  const context = contextOfFile(catalog, catalog.fileOf(file), workspace.host);
  return (cells) =>
    Promise.all(
      links.map(async (link, column) => {
        const cell = cells[column];
        // Of a list, the first file is linked.
        const text = cellText(Array.isArray(cell) ? cell[0] : cell).trim();
        if (!link || !text) return undefined;
        const path = await context.resolve({ role: link.role, path: link.path.replace('*', () => text) });
        const target = path ? catalog.find(path) : undefined;
        if (!path || target === undefined) return undefined;
        const linked = { stack, file: catalog.refOf(target), isPicture: isPictureName(path) };
        if (link.keyColumn === undefined) return linked;
        const keys = await keysOf(workspace, catalog, target, link.keyColumn);
        return keys?.texts.has(text)
          ? { ...linked, row: { path, query: narrowed('', keys.name, Number(text)) } }
          : undefined;
      }),
    );
}

type Keys = { name: string; texts: Set<string> } | undefined;

const knownKeys = perCatalog(() => new Map<string, Promise<Keys>>());

/** A table without a column of that name has not been given its names, and its first column is taken for the key. */
function keysOf(workspace: Workspace, catalog: Catalog, file: number, wanted: string): Promise<Keys> {
  const id = `${file} ${wanted}`;
  const keys =
    knownKeys(catalog).get(id) ??
    decodeInPool(catalog, file, workspace, 'table', {}, UNWATCHED).then(
      ({ shape: { columns } }) => {
        const column = columns.find(({ name }) => name === wanted) ?? columns.at(0);
        return column && { name: column.name, texts: new Set(Array.from(column.cells, (cell) => cellText(cell))) };
      },
      // A damaged table has no rows to link to. It says why when it is opened.
      () => undefined,
    );
  knownKeys(catalog).set(id, keys);
  return keys;
}
