import Papa from 'papaparse';
import type { Cell } from '../../model/shapes/table';
import { type CellReader, cellText } from './sheet';

/** `tsv` is what a spreadsheet takes from the clipboard, and `jsonl` has one object on each line. */
export type OutputFormat = 'csv' | 'tsv' | 'json' | 'jsonl';

/** Without it Excel reads a UTF-8 file in the computer's own code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

const CELLS_PER_PIECE = 200_000;
/** What a spreadsheet would run. A plain negative number and a lone dash are not among it. */
export const FORMULA = /^(?!-\d+(?:\.\d+)?$| *- *$)(?:[\t\r]|\s*[=+\-@])/;

/** Rows of a sheet as text, in pieces. `guarded` counts the cells so far that got an apostrophe in front. */
export function* formatRows(
  sheet: CellReader,
  rows: Uint32Array,
  columns: readonly string[],
  format: OutputFormat,
  withHeader = true,
): Generator<{ text: string; rowsDone: number; guarded: number }> {
  const isJson = format === 'json' || format === 'jsonl';
  const keys = columns.map((name) => `${JSON.stringify(name)}:`);
  // Written by hand because an object would put keys such as "0" first.
  const toJson = (cells: Cell[]): string => `{${cells.map((cell, at) => keys[at] + cellJson(cell)).join(',')}}`;
  let guarded = 0;
  const toDelimited = (cells: Cell[][]): string => {
    const values = cells.map((row) =>
      row.map((cell) => (Number.isFinite(cell) || cell === null ? cell : cellText(cell))),
    );
    for (const row of values) for (const value of row) if (typeof value === 'string' && FORMULA.test(value)) guarded++;
    return delimited(values, format);
  };
  if (format === 'json') yield { text: '[', rowsDone: 0, guarded };
  if (!isJson && withHeader) yield { text: toDelimited([[...columns]]), rowsDone: 0, guarded };

  const step = Math.ceil(CELLS_PER_PIECE / Math.max(1, columns.length));
  for (let start = 0; start < rows.length; start += step) {
    const cells = sheet.read(rows.subarray(start, start + step), columns);
    let text: string;
    if (format === 'json') text = `${start > 0 ? ',' : ''}\n${cells.map(toJson).join(',\n')}`;
    else text = format === 'jsonl' ? `${cells.map(toJson).join('\n')}\n` : toDelimited(cells);
    yield { text, rowsDone: start + cells.length, guarded };
  }
  if (format === 'json') yield { text: '\n]\n', rowsDone: rows.length, guarded };
}

/** JSON has no NaN or infinity, and `null` would pass for an empty cell. */
const numberOrText = (_key: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? `${value}` : value;

const cellJson = (cell: Cell): string =>
  cell === null || Number.isFinite(cell) ? `${cell}` : JSON.stringify(cell, numberOrText);

function delimited(values: Cell[][], format: OutputFormat): string {
  const text = Papa.unparse(values, {
    delimiter: format === 'csv' ? ',' : '\t',
    escapeFormulae: FORMULA,
    // Where lists are separated by semicolons, a spreadsheet would split the cell there.
    quotes: (value) => format === 'csv' && typeof value === 'string' && /[;\t]/.test(value),
  });
  return `${text}\r\n`;
}
