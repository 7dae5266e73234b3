import type { GridSummary, SortedRequest } from '../../../library/page/tables';
import type { Setting } from '../../../model/asset';
import type { Sort } from '../../../workspace/sheets/sort';
import type { GridColumn } from './columns';
import { AT_START, type GridState, type Position, type UpdateGrid } from './grid-state';

const MIN_WIDTH = 48;

/** A decoder's settings, some of which belong to single columns. */
export interface TableSettings {
  settings: readonly Setting[];
  onSetting(id: string, value: string): void;
}

/** A result as it is on screen, which is what the grid, its menus and its keys all act on. */
export interface SheetView extends TableSettings {
  serial: number;
  request: SortedRequest;
  summary: GridSummary;
  columns: GridColumn[];
  state: GridState;
  update: UpdateGrid;
  picked: readonly number[];
  onPick(id: number): void;
}

export function sortBy({ update, state }: SheetView, sort: Sort | undefined): void {
  const cursor = { ...AT_START.cursor, column: state.cursor.column };
  update({ sort, cursor, anchor: cursor });
}

/** Numbers start with the largest, as in a ranking. The third click ends the sorting. */
export function cycleSort(view: SheetView, { name: column, isNumeric }: GridColumn): void {
  const { sort } = view.request;
  if (sort?.column !== column) sortBy(view, { column, descending: isNumeric });
  else sortBy(view, sort.descending === isNumeric ? { column, descending: !isNumeric } : undefined);
}

export function showDistribution({ update, state }: SheetView, column: number): void {
  const cursor = { ...state.cursor, column };
  update({ panel: 'distribution', cursor, anchor: cursor });
}

export function resize({ update, state }: SheetView, { name }: GridColumn, width: number): void {
  update({ widths: { ...state.widths, [name]: Math.max(MIN_WIDTH, Math.round(width)) } });
}

export const isEditable = ({ summary, columns }: SheetView, name: string): boolean =>
  summary.isEditable && !columns.find((column) => column.name === name)?.isReadOnly;

/** The result may have shrunk since a position was chosen. */
export const clamped = ({ summary, columns }: SheetView, { row, column }: Position): Position => ({
  row: Math.max(0, Math.min(row, summary.rowCount - 1)),
  column: Math.max(0, Math.min(column, columns.length - 1)),
});

export interface CellRange {
  first: Position;
  last: Position;
}

export function selectedCells(view: SheetView): CellRange {
  const [a, b] = [clamped(view, view.state.anchor), clamped(view, view.state.cursor)];
  return {
    first: { row: Math.min(a.row, b.row), column: Math.min(a.column, b.column) },
    last: { row: Math.max(a.row, b.row), column: Math.max(a.column, b.column) },
  };
}
