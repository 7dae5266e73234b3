import { checkLimit } from '../../bytes/limits';
import type { Table, TableColumn } from '../../model/shapes/table';

const MAX_CELLS = 30_000_000;
const MAX_COLUMNS = 16_384;
/** Text with leading zeros or very many digits is not a number here, because converting it would lose digits. */
const DECIMAL = /^ *-?((0|[1-9]\d{0,14})(\.\d{1,17})?|\.\d{1,17})([Ee][+-]\d\d?)? *$/;

export function checkTableSize(rowCount: number, columnCount: number): void {
  checkLimit('the number of columns', columnCount, MAX_COLUMNS);
  checkLimit('the number of cells', rowCount * columnCount, MAX_CELLS);
}

/** A table of rows of text, as wide as its longest row. Columns get unique names, and numbers become numbers. */
export function tableOfRows(
  names: readonly (string | undefined)[],
  rows: readonly (readonly (string | undefined)[])[],
): Table {
  const width = rows.reduce((width, row) => Math.max(width, row.length), names.length);
  checkTableSize(rows.length, width);
  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, index) => {
    let name = names[index]?.trim() || `column${index + 1}`;
    while (taken.has(name.toLowerCase())) name += `_${index + 1}`;
    taken.add(name.toLowerCase());
    return columnOfTexts(
      name,
      rows.map((row) => row[index] || null),
    );
  });
  return { rowCount: rows.length, columns };
}

function columnOfTexts(name: string, texts: (string | null)[]): TableColumn {
  if (texts.some(Boolean) && texts.every((text) => text === null || DECIMAL.test(text))) {
    return { name, type: 'number', cells: texts.map((text) => (text === null ? null : Number(text))) };
  }
  // Among words, "1.10" may be a name: only what reads back the same is a number.
  const cells = texts.map((text) =>
    text !== null && DECIMAL.test(text) && `${Number(text)}` === text ? Number(text) : text,
  );
  return { name, type: 'text', cells };
}
