import type { GridSummary } from '../../../library/page/tables';
import { parseFormula } from '../../../workspace/query/formula';
import type { ColumnSummary } from '../../../workspace/sheets/sheet';
import type { GridState } from './grid-state';

/** Holds a row's number and its check box. */
export const GUTTER_WIDTH = 72;
/** No column is wider by itself, unless there is room to spare. */
const MAX_WIDTH = 240;
const TEXT_WIDTH = 190;
const NUMBER_WIDTH = 88;
const CHARACTER_WIDTH = 7.8;
const SCROLLBAR_WIDTH = 16;
const CELL_EXTRA = 16;
const HEADER_CHARACTER_WIDTH = 6.6;
/** The padding of a header, its arrow and its menu. */
const HEADER_EXTRA = 52;

export interface GridColumn extends ColumnSummary {
  index: number;
  left: number;
  width: number;
  isPinned: boolean;
}

/** A chosen column stays even where no row of this result has it, and a formula is such a column. */
export function shownColumns({ columns }: GridSummary, chosen: readonly string[] | undefined): ColumnSummary[] {
  const byName = new Map(columns.map((summary) => [summary.name, summary]));
  const absent = (name: string): ColumnSummary => {
    const isFormula = parseFormula(name) !== undefined;
    return { name, isNumeric: isFormula, isReadOnly: isFormula, filled: 0, isDefault: false };
  };
  return chosen?.map((name) => byName.get(name) ?? absent(name)) ?? columns.filter(({ isDefault }) => isDefault);
}

/** The shown columns from left to right, the pinned ones first. What is left of `room` goes to those whose values are cut. */
export function layOutColumns(
  summary: GridSummary,
  { columns: chosen, pinned, widths }: Pick<GridState, 'columns' | 'pinned' | 'widths'>,
  fitted: ReadonlyMap<string, number>,
  room: number,
): GridColumn[] {
  const pins = new Set(pinned ?? [summary.columns[0]?.name]);
  const sized = shownColumns(summary, chosen)
    .toSorted((a, b) => Number(pins.has(b.name)) - Number(pins.has(a.name)))
    .map((column) => {
      const { name, isNumeric } = column;
      if (Object.hasOwn(widths, name)) return { column, width: widths[name], lack: 0 };
      const wanted = fitted.get(name) ?? (isNumeric ? NUMBER_WIDTH : TEXT_WIDTH);
      const width = Math.max(
        Math.min(wanted, MAX_WIDTH),
        Math.round(name.length * HEADER_CHARACTER_WIDTH + HEADER_EXTRA),
      );
      return { column, width, lack: Math.max(0, wanted - width) };
    });
  const spare = Math.max(
    0,
    sized.reduce((left, { width }) => left - width, room - GUTTER_WIDTH - SCROLLBAR_WIDTH),
  );
  const part = Math.min(
    1,
    spare /
      Math.max(
        1,
        sized.reduce((sum, { lack }) => sum + lack, 0),
      ),
  );
  let right = GUTTER_WIDTH;
  return sized.map(({ column, width: least, lack }, index) => {
    const width = least + Math.floor(lack * part);
    right += width;
    return { ...column, index, left: right - width, width, isPinned: pins.has(column.name) };
  });
}

/** Shows that many characters. */
export const widthFor = (length: number): number => Math.ceil(length * CHARACTER_WIDTH + CELL_EXTRA);

export const rightOf = (column: GridColumn | undefined): number => (column ? column.left + column.width : GUTTER_WIDTH);

/** The pinned columns, and the others that reach between two horizontal positions. */
export const columnsBetween = (columns: readonly GridColumn[], from: number, to: number): GridColumn[] =>
  columns.filter((column) => column.isPinned || (rightOf(column) > from && column.left < to));

export const columnNamesOf = (columns: readonly ColumnSummary[]): string[] => columns.map(({ name }) => name);

export const toggled = <T>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
