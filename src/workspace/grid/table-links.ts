import { isPictureName } from '../../assets';
import type { Cell } from '../../model/shapes/table';
import { contextOfFile } from '../decode/decode';
import type { LinkedFile } from '../links/meaning';
import { cellText } from '../sheets/sheet';
import type { TableSheet } from '../sheets/table-sheet';
import type { Workspace } from '../workspace';
import type { TableSource } from './sources';

/** Gives the files that a row's cells name, by the cell's place in `columns`. Nothing if no column has links. */
export function linkFinder(
  workspace: Workspace,
  { stack, file }: TableSource,
  sheet: TableSheet,
  columns: readonly string[],
): ((cells: readonly Cell[]) => Promise<(LinkedFile | undefined)[]>) | undefined {
  const links = columns.map((name) => sheet.linkOf(name));
  if (!links.some(Boolean)) return undefined;
  const catalog = workspace.catalog(stack);
  const context = contextOfFile(catalog, catalog.fileOf(file), workspace.host);
  return (cells) =>
    Promise.all(
      links.map(async (link, column) => {
        const text = cellText(cells[column]).trim();
        const path =
          link && text && (await context.resolve({ role: link.role, path: link.path.replace('*', () => text) }));
        const target = path ? catalog.find(path) : undefined;
        return path && target !== undefined
          ? { stack, file: catalog.refOf(target), isPicture: isPictureName(path) }
          : undefined;
      }),
    );
}
