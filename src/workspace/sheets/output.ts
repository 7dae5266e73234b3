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
  const toDelimited = delimitedWriter(format, () => guarded++);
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

/** Text that needs neither quotes nor an apostrophe. */
const PLAIN = /^(?:[\w/\\.][\w/\\.-]*)?$/;
const NUMBERS = /^\d[\d.;-]*$/;
const [CR, LF, ZERO] = [13, 10, 48];
/** Of a number as JavaScript writes it. */
const LONGEST_NUMBER = 25;

/**
 * A row of records has thousands of cells, nearly all empty or one digit. They are written as bytes, since a string
 * for each costs several times as much. Papa Parse quotes the rest.
 */
function delimitedWriter(format: OutputFormat, onGuarded: () => void): (rows: Cell[][]) => string {
  const delimiter = format === 'csv' ? ',' : '\t';
  const separator = delimiter.charCodeAt(0);
  const options = {
    delimiter,
    escapeFormulae: FORMULA,
    // Where lists are separated by semicolons, a spreadsheet would split the cell there.
    quotes: (value: string) => format === 'csv' && /[;\t]/.test(value),
  };
  const fieldOf = (text: string): string => {
    if (PLAIN.test(text)) return text;
    if (format === 'csv' && NUMBERS.test(text)) return text.includes(';') ? `"${text}"` : text;
    if (FORMULA.test(text)) onGuarded();
    return Papa.unparse([[text]], options);
  };
  const encoder = new TextEncoder();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let buffer = new Uint8Array(0);
  /** Makes room for `count` bytes after the first `used`. */
  const grown = (used: number, count: number): typeof buffer => {
    if (used + count <= buffer.length) return buffer;
    const larger = new Uint8Array((used + count) * 2);
    larger.set(buffer.subarray(0, used));
    return (buffer = larger);
  };

  return (rows) => {
    let at = 0;
    for (const row of rows) {
      const roomForNumbers = row.length * (LONGEST_NUMBER + 1) + 2;
      let bytes = grown(at, roomForNumbers);
      for (let column = 0; column < row.length; column++) {
        if (column > 0) bytes[at++] = separator;
        const cell = row[column];
        if (cell === null) continue;
        if (typeof cell === 'number' && Number.isFinite(cell)) {
          if (cell >= 0 && cell <= 9 && Number.isInteger(cell)) bytes[at++] = ZERO + cell;
          else for (let text = `${cell}`, index = 0; index < text.length; index++) bytes[at++] = text.charCodeAt(index);
        } else {
          const text = fieldOf(typeof cell === 'string' ? cell : cellText(cell));
          bytes = grown(at, text.length * 3 + roomForNumbers);
          at += encoder.encodeInto(text, bytes.subarray(at)).written;
        }
      }
      bytes[at++] = CR;
      bytes[at++] = LF;
    }
    return decoder.decode(buffer.subarray(0, at));
  };
}
