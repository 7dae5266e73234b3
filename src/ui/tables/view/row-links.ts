import type { CellLink } from '../../../workspace/grid/table-links';
import { targetKey } from '../../state/store';
import { AT_START, updateGrid } from './grid-state';

/** Has the table that a link leads to show the row that the link names. */
export function showRowOf({ file, query }: CellLink): void {
  if (query !== undefined) updateGrid(targetKey({ file }), { query, ...AT_START });
}
