import Papa from 'papaparse';
import type { AssetContext, AssetDecoder, Setting } from '../../../model/asset';
import { splitLines } from '../../common/probing';
import { choose } from '../../common/settings';
import { tableOfRows } from '../../common/tables';
import { readTableText } from '../../text/encoding';
import { readDecimalCommas } from './decimal-commas';
import { isSpreadsheetName } from './names';
import { isGroupHeader, startOfTable } from './title';

/** Those with a space come first and so win a tie, which lets a quoted cell follow the space. */
const SEPARATORS = ['\t', '; ', ';', ', ', ',', '|'];
const ROWS_COMPARED = 50;

/** The separator that makes the most rows as wide as the header. The library's guess is misled by a title. */
function separatorOf(lines: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const rows = splitRows(lines, delimiter, ROWS_COMPARED);
    const width = rows[startOfTable(rows)]?.length ?? 0;
    return { delimiter, width, regular: rows.filter(({ length }) => length === width).length };
  });
  const [best] = scores.sort((a, b) => b.regular - a.regular || b.width - a.width);
  return best.width > 0 ? best.delimiter : (SEPARATORS.find((separator) => lines.includes(`${separator}\n`)) ?? ',');
}

function splitRows(lines: string, delimiter: string, preview = 0): string[][] {
  const options = { delimiter, preview, newline: '\n', skipEmptyLines: 'greedy' } as const;
  const { data, errors } = Papa.parse<string[]>(lines, options);
  // Spreadsheets put quotes around some cells. To the games a quote is a letter like any other, so a lone one may occur.
  return errors.some(({ type }) => type === 'Quotes')
    ? Papa.parse<string[]>(lines, { ...options, fastMode: true }).data
    : data;
}

/** A separator at the end of every line starts no column. */
function dropEmptyLastColumns(rows: string[][]): void {
  const width = rows.reduce((widest, row) => Math.max(widest, row.findLastIndex(Boolean) + 1), 0);
  for (const row of rows) row.splice(width);
}

/** Old editors end a file with this on a line of its own. */
export const DOS_END_MARK = '\x1a';

export interface TabRows {
  separator: string;
  header: Setting;
  title: string[];
  names?: string[];
  data: string[][];
}

export function readTabRows(text: string, context: AssetContext): TabRows {
  const lines = splitLines(text)
    .filter((line) => line !== DOS_END_MARK)
    .join('\n');
  const isSpreadsheet = isSpreadsheetName(context.path);
  const separator = isSpreadsheet ? separatorOf(lines) : '\t';
  const rows = splitRows(lines, separator);
  if (isSpreadsheet) dropEmptyLastColumns(rows);
  const header = choose(context, 'header', 'First row', { names: 'Column names', data: 'Data' }, 'names');
  let start = Math.max(0, startOfTable(rows));
  if (isSpreadsheet && header.value === 'names' && isGroupHeader(rows, start)) start++;
  const title = rows.slice(0, start).map((row) => row.filter(Boolean).join(' ').trim());
  const names = header.value === 'names' ? rows[start] : undefined;
  const data = rows.slice(names ? start + 1 : start);
  return { separator, header, title, names, data };
}

export const decodeTabTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const { separator, header, title, names, data } = readTabRows(text, context);
  if (title.length > 0) warnings.push(`the title above the table is left out: ${title.join(' / ')}`);
  if (isSpreadsheetName(context.path)) warnings.push(...readDecimalCommas(data, separator[0]));
  return { shape: tableOfRows(names ?? [], data), settings: [encoding, header], warnings };
};
