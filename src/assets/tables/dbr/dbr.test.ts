import { expect, test } from 'vitest';
import { utf8 } from '../../../bytes/arrays';
import { float, int, text } from '../../../testing/records';
import { decodeDbr } from './parse';

const decode = (bytes) => decodeDbr(bytes, { settings: {} });

const SOURCE =
  'Class,Sword,\nnote,Épée à deux mains, très bonne,\nempty,,\nlevel,1,\nlevel,-3;4,\nspeed,0.8;2,\nloot,a.dbr;b.dbr,\nranges,Short;Long';
const FIELDS = [
  text('Class', 'Sword'),
  text('note', 'Épée à deux mains, très bonne'),
  int('level', -3, 4),
  float('speed', 0.8, 2),
  text('loot', 'a.dbr', 'b.dbr'),
  text('ranges', 'Short;Long'),
];

test.each([
  ['plainly', utf8(SOURCE)],
  ['with a byte-order mark and CRLF', utf8(`\uFEFF${SOURCE.replaceAll('\n', '\r\n\r\n')}`)],
  ['with padded lines', utf8(SOURCE.replaceAll('\n', ',, \n'))],
  ['in a Western code page', Buffer.from(SOURCE, 'latin1')],
  ['as UTF-16', Buffer.from(`\uFEFF${SOURCE}`, 'utf16le')],
])('a record saved %s gives the same fields', (_how, bytes) => {
  expect(decode(bytes).shape.fields).toEqual(FIELDS);
});

test('lines of another form are reported, and a file of them is refused', () => {
  expect(decode(utf8('a,1,\nb;2;\n')).warnings[1]).toContain('the first at line 2');
  expect(() => decode(utf8('b;2;\n'))).toThrow('no line has the form key,value,');
});
