import type { Cell, Table } from '../../model/shapes/table';

const WITH_COMMA = /^ *-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:\.\d{3}){1,4}),\d{1,17}(?:E[+-]\d\d?)? *$/i;
const MAY_BE_THOUSANDS = /^ *-?[1-9]\d{0,2},\d{3} *$/;

const hasComma = (cell: Cell): cell is string => typeof cell === 'string' && WITH_COMMA.test(cell);

/**
 * Turns the columns of `table` that hold numbers with decimal commas into numbers. Where the comma could also part
 * thousands, or the items of a list in a file of commas, the column stays text and a warning is returned.
 */
export function readDecimalCommas(table: Table, separator: string): string[] {
  const found = table.columns
    .filter(({ type }) => type === 'text')
    .map((column) => ({ column, cells: Array.from(column.cells) }))
    .filter(({ cells }) => cells.some(hasComma))
    .filter(({ cells }) => cells.every((cell) => cell === null || Number.isInteger(cell) || hasComma(cell)));
  const isCertain =
    separator !== ',' &&
    found.some(({ cells }) => cells.some((cell) => hasComma(cell) && !MAY_BE_THOUSANDS.test(cell)));
  if (!isCertain) {
    return found.map(
      ({ column, cells }) =>
        `${column.name} is read as text, since the comma in ${cells.find(hasComma)} need not be a decimal one. Write its numbers with a decimal point only`,
    );
  }
  for (const { column, cells } of found) {
    column.type = 'number';
    column.cells = cells.map((cell) => (hasComma(cell) ? Number(cell.replaceAll('.', '').replace(',', '.')) : cell));
  }
  return [];
}
