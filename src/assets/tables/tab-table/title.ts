const MAX_TITLE_LINES = 3;

export const filledCount = (cells: readonly string[]): number => cells.filter(Boolean).length;

/** The number of the row that the table starts with, or -1. The few lines of a title above it fill one cell each. */
export const startOfTable = (rows: readonly string[][]): number =>
  rows.slice(0, MAX_TITLE_LINES + 1).findIndex((cells) => filledCount(cells) > 1);
