import Papa from 'papaparse';
import type { AssetDecoder } from '../../model/asset';
import { HEAD_SIZE } from '../../model/format';
import { splitLines } from '../common/probing';
import { choose } from '../common/settings';
import { tableOfRows } from '../common/tables';
import { readTableText } from '../text/encoding';
import { startOfTable } from './title';

/** Tabs where there are any; else the library finds the separator. */
function splitRows(text: string): string[][] {
  // Old editors end a file with the DOS end mark.
  const lines = splitLines(text)
    .filter((line) => line !== '\x1a')
    .join('\n');
  const delimiter = text.slice(0, HEAD_SIZE).includes('\t') ? '\t' : '';
  const options = { delimiter, newline: '\n', skipEmptyLines: 'greedy' } as const;
  const { data, errors } = Papa.parse<string[]>(lines, options);
  // Spreadsheets put quotes around some cells. To the games a quote is a letter like any other, so a lone one may occur.
  return errors.some(({ type }) => type === 'Quotes')
    ? Papa.parse<string[]>(lines, { ...options, fastMode: true }).data
    : data;
}

export const decodeTabTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding } = readTableText(bytes, context);
  const rows = splitRows(text);
  const start = Math.max(0, startOfTable(rows));
  const title = rows.slice(0, start).map((row) => row.join('').trim());
  const warnings = start > 0 ? [`the title above the table is left out: ${title.join(' / ')}`] : [];
  const header = choose(context, 'header', 'First row', { names: 'Column names', data: 'Data' }, 'names');
  const shape =
    header.value === 'names'
      ? tableOfRows(rows[start] ?? [], rows.slice(start + 1))
      : tableOfRows([], rows.slice(start));
  return { shape, settings: [encoding, header], warnings };
};
