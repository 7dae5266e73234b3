import { expect, test } from 'vitest';
import { toHex } from '../bytes/arrays';
import { CODE_PAGES, decodeText, loadEncoder, parseCodePage } from './text';

test.each([
  ['euc-kr', '똠양꿍', '8c63bee7b2e1'],
  ['windows-1252', 'Œ€\u0081é', '8c8081e9'],
  ['windows-1251', 'Меч', 'cce5f7'],
  ['shift_jis', '表', '955c'],
  ['gbk', '剑', 'bda3'],
  ['utf-8', '몸', 'ebaab8'],
])('%s holds %s in both directions', async (encoding, text, hex) => {
  expect(decodeText(Buffer.from(hex, 'hex'), encoding)).toBe(text);
  expect(toHex((await loadEncoder(encoding))(text) as Uint8Array)).toBe(hex);
});

test.each(Object.keys(CODE_PAGES))('%s keeps ASCII as it is', async (encoding) => {
  expect(toHex((await loadEncoder(encoding))('a\\Z') as Uint8Array)).toBe('615c5a');
  expect(decodeText(Uint8Array.of(0x61, 0x5c, 0x5a), encoding)).toBe('a\\Z');
});

test('an invalid byte is replaced, and does not spill into the next text', () => {
  expect(decodeText(Uint8Array.of(0x61, 0xfb), 'euc-kr')).toBe('a\ufffd');
  expect(decodeText(Uint8Array.of(0xb8, 0xf6), 'euc-kr')).toBe('몸');
});

test('text that a code page cannot hold is not encoded', async () => {
  expect((await loadEncoder('windows-1252'))('몸')).toBeUndefined();
  expect((await loadEncoder('euc-kr'))('ก')).toBeUndefined();
});

test.each([
  ['949', 'euc-kr'],
  ['CP949', 'euc-kr'],
  [' cp-1251 ', 'windows-1251'],
  ['GBK', 'gbk'],
  ['932', 'shift_jis'],
  ['latin1', 'windows-1252'],
  ['UTF8', 'utf-8'],
])('the code page "%s" is %s', (typed, label) => {
  expect(parseCodePage(typed)).toBe(label);
});

test.each(['', '437', 'klingon', 'utf-16'])('the code page "%s" is refused, with the choices', (typed) => {
  expect(() => parseCodePage(typed)).toThrow(/not a known code page. Use one of: utf-8, euc-kr/);
});
