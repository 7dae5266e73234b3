const MAX_TITLE_LINES = 3;

export const filledCount = (cells: readonly string[]): number => cells.filter(Boolean).length;

/** The number of the row that the table starts with, or -1. The few lines of a title above it fill one cell each. */
export const startOfTable = (rows: readonly string[][]): number =>
  rows.slice(0, MAX_TITLE_LINES + 1).findIndex((cells) => filledCount(cells) > 1);

const isNumber = (cell = ''): boolean => /^\s*-?\d[\d.,]*\s*$/.test(cell);

/**
 * Whether the row at `index` only names groups of columns, as merged cells of a spreadsheet do. Such a row starts with
 * a name and has gaps, the next names every column, and numbers begin in the row after that.
 */
export function isGroupHeader(rows: readonly string[][], index: number): boolean {
  const [groups, names, values] = rows.slice(index, index + 3);
  if (!values || !groups[0] || filledCount(groups) >= names.length) return false;
  return names.every((name) => name && !isNumber(name)) && values.some((cell) => isNumber(cell));
}
