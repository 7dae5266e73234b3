import type { CellLink } from '../../../workspace/grid/table-links';
import { AT_START, updateGrid } from './grid-state';

/** The first edit of a game's table copies it into the mod, where it is another file with the same path. */
export const tableStateKey = (stack: number, path: string): string => `table ${stack} ${path}`;

/** Has the table that a link leads to show the row that the link names. */
export function showRowOf({ stack, row }: CellLink): void {
  if (row) updateGrid(tableStateKey(stack, row.path), { query: row.query, ...AT_START });
}
