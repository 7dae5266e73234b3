import { expect, test } from 'vitest';
import { rewriteText } from './rewrite';

const bytesOf = (latin1: string) => new Uint8Array(Buffer.from(latin1, 'latin1'));
const rewrite = async (
  latin1: string,
  encoding: string,
  ...hunks: [first: number, count: number, ...lines: string[]][]
) =>
  Buffer.from(
    await rewriteText(
      bytesOf(latin1),
      encoding,
      hunks.map(([first, count, ...lines]) => ({ first, count, lines })),
    ),
  ).toString('latin1');

test('every line keeps its end, and a new one ends as its neighbour does', async () => {
  expect(await rewrite('a\r\nb\nc\rd', 'utf-8', [0, 1, 'A'], [1, 1, 'b', 'new'], [3, 1, 'd', 'e'])).toBe(
    'A\r\nb\nnew\nc\rd\re',
  );
  expect(await rewrite('a\nb\r\nc\n', 'utf-8', [0, 2, 'b'])).toBe('b\r\nc\n');
  expect(await rewrite('a\nb\n', 'utf-8', [1, 2, 'b'])).toBe('a\nb');
  expect(await rewrite('', 'utf-8', [0, 1, 'a', ''])).toBe('a\r\n');
});

test('the encoding and the byte-order mark stay', async () => {
  expect(await rewrite('\xef\xbb\xbfa', 'utf-8', [0, 1, 'é'])).toBe('\xef\xbb\xbf\xc3\xa9');
  expect(await rewrite('a\nb', 'euc-kr', [1, 1, '똠'])).toBe('a\n\x8c\x63');
  expect(await rewrite('\xff\xfe\x0a\x01\r\0\n\0b\0', 'utf-16le', [1, 1, 'é', 'c'])).toBe(
    '\xff\xfe\x0a\x01\r\0\n\0\xe9\0\r\0\n\0c\0',
  );
  expect(await rewrite('\xfe\xff\0a\0\n\0b', 'utf-16be', [0, 1, 'é'])).toBe('\xfe\xff\0\xe9\0\n\0b');
});

test('invalid bytes survive unless their line is changed, which is refused', async () => {
  expect(await rewrite('\xff\na', 'utf-8', [0, Infinity, 'new', '\ufffd', 'b'])).toBe('new\n\xff\nb');
  await expect(rewrite('a\n\xff', 'utf-8', [1, 1, '\ufffd!'])).rejects.toThrow('line 2 has bytes that are not utf-8');
});

test('a character that the encoding lacks is refused with its line', async () => {
  await expect(rewrite('a\nb', 'windows-1252', [0, 1, 'a', 'x'], [1, 1, 'é포'])).rejects.toThrow('line 3 has "포"');
});
