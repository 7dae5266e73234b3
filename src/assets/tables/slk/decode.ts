import type { AssetDecoder } from '../../../model/asset';
import { splitLines } from '../../common/probing';
import { checkTableSize, tableOfRows } from '../../common/tables';
import { readTableText } from '../../text/encoding';
import { unescaped } from './escapes';
import { isEnd, placedLines } from './lines';

export const decodeSlk: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const rows: string[][] = [];
  let width = 0;
  const lines = splitLines(text);
  for (const { x, y, value } of placedLines(lines)) {
    if (value === undefined) continue;
    width = Math.max(width, x);
    checkTableSize(Math.max(y, rows.length), width);
    (rows[y - 1] ??= [])[x - 1] = unescaped(value.replace(/^"(.*)"$/, '$1').replaceAll(';;', ';'));
  }
  const [names = [], ...records] = rows.filter(Boolean);
  if (!lines.some(isEnd)) warnings.push('the sheet lacks its end record, so it may be cut short');
  return { shape: tableOfRows(names, records), settings: [encoding], warnings };
};
