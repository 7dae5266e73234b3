import type { AssetDecoder } from '../../model/asset';
import { splitLines } from '../common/probing';
import { choose } from '../common/settings';
import { tableOfRows } from '../common/tables';
import { readText } from '../text/encoding';

/** A spreadsheet puts quotes around a cell that holds a comma or a quote. Diablo II's tables never span lines. */
const unquote = (cell: string): string =>
  /^"([^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;

export const decodeTabTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding } = readText(bytes, context);
  const rows = splitLines(text)
    // Old editors end a file with the DOS end mark.
    .filter((line) => line.trim() !== '' && line !== '\x1a')
    .map((line) => line.split('\t').map((cell) => (cell[0] === '"' ? unquote(cell) : cell)));
  // A title above the table fills one cell only.
  const start = Math.max(
    0,
    rows.findIndex((row) => row.filter(Boolean).length > 1),
  );
  const warnings = start > 0 ? [`the title above the table is left out: ${rows[0].join(' ').trim()}`] : [];
  const header = choose(context, 'header', 'First row', { names: 'Column names', data: 'Data' }, 'names');
  const shape =
    header.value === 'names'
      ? tableOfRows(rows[start] ?? [], rows.slice(start + 1))
      : tableOfRows([], rows.slice(start));
  return { shape, settings: [encoding, header], warnings };
};
