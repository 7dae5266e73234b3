import type { GridSummary } from '../../../library/page/tables';
import type { ColumnSummary } from '../../../workspace/sheets/sheet';
import type { GridState } from './grid-state';

/** Holds a row's number and its check box. */
export const GUTTER_WIDTH = 72;
const NAMING_WIDTH = 290;
const TEXT_WIDTH = 190;
const NUMBER_WIDTH = 88;
const CHARACTER_WIDTH = 8.3;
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

/** The shown columns from left to right, the pinned ones first. */
export function layOutColumns(
  { columns: summaries, naming }: GridSummary,
  { columns: chosen, pinned, widths }: Pick<GridState, 'columns' | 'pinned' | 'widths'>,
  fitted: ReadonlyMap<string, number>,
): GridColumn[] {
  const byName = new Map(summaries.map((summary) => [summary.name, summary]));
  // A chosen column stays even where no row of this result has it.
  const shown =
    chosen?.map((name) => byName.get(name) ?? { name, isNumeric: false, filled: 0, isDefault: false }) ??
    summaries.filter(({ isDefault }) => isDefault);
  const pins = new Set(pinned ?? [summaries[0]?.name]);
  let right = GUTTER_WIDTH;
  return shown
    .toSorted((a, b) => Number(pins.has(b.name)) - Number(pins.has(a.name)))
    .map((summary, index) => {
      const { name, isNumeric } = summary;
      const least = fitted.get(name) ?? (isNumeric ? NUMBER_WIDTH : naming.includes(name) ? NAMING_WIDTH : TEXT_WIDTH);
      const usual = Math.max(least, Math.round(name.length * HEADER_CHARACTER_WIDTH + HEADER_EXTRA));
      const width = Object.hasOwn(widths, name) ? widths[name] : usual;
      right += width;
      return { ...summary, index, left: right - width, width, isPinned: pins.has(name) };
    });
}

/** Shows that many characters, within reason. */
export const widthFor = (length: number): number =>
  Math.min(NAMING_WIDTH, Math.ceil(length * CHARACTER_WIDTH + CELL_EXTRA));

export const rightOf = (column: GridColumn | undefined): number => (column ? column.left + column.width : GUTTER_WIDTH);

/** The pinned columns, and the others that reach between two horizontal positions. */
export const columnsBetween = (columns: readonly GridColumn[], from: number, to: number): GridColumn[] =>
  columns.filter((column) => column.isPinned || (rightOf(column) > from && column.left < to));

export const columnNamesOf = (columns: readonly ColumnSummary[]): string[] => columns.map(({ name }) => name);

export const toggled = <T>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
