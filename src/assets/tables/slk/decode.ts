import { damaged } from '../../../bytes/errors';
import type { AssetDecoder } from '../../../model/asset';
import { splitLines } from '../../common/probing';
import { checkTableSize, tableOfRows } from '../../common/tables';
import { readTableText } from '../../text/encoding';
import { unescaped } from './escapes';

/** A field is a letter and a value, in which `;;` is a semicolon. Some writers leave a quoted one single. */
const FIELD = /;([^;])("[^"]*"(?=;|$)|[^;]*(?:;;[^;]*)*)/g;

export const decodeSlk: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const rows: string[][] = [];
  let [x, y, width] = [1, 1, 0];
  let ended = false;
  for (const [index, line] of splitLines(text).entries()) {
    ended ||= line.trim() === 'E';
    // Formatting records move the position too.
    if (ended || !/^[CF];/.test(line)) continue;
    let value: string | undefined;
    for (const [, letter, field] of line.trimEnd().matchAll(FIELD)) {
      if (letter === 'X') x = Number(field);
      else if (letter === 'Y') y = Number(field);
      else if (letter === 'K' && line[0] === 'C') value = field;
    }
    if (value === undefined) continue;
    if (!(Number.isInteger(x) && Number.isInteger(y) && x >= 1 && y >= 1)) {
      throw damaged(`line ${index + 1} should put its cell in a column and a row from 1 up, but says ${x} and ${y}`);
    }
    width = Math.max(width, x);
    checkTableSize(Math.max(y, rows.length), width);
    (rows[y - 1] ??= [])[x - 1] = unescaped(value.replace(/^"(.*)"$/, '$1').replaceAll(';;', ';'));
  }
  const [names = [], ...records] = rows.filter(Boolean);
  if (!ended) warnings.push('the sheet lacks its end record, so it may be cut short');
  return { shape: tableOfRows(names, records), settings: [encoding], warnings };
};
