import { expect, test } from 'vitest';
import { parseHexBytes, parseOffset } from './parse-input';

test.each([
  ['496', 496],
  ['0x1F0', 496],
  ['1f0', 496],
  ['100h', 256],
  [' 1,000 ', 1000],
  ['-1', 1999],
  ['2000', undefined],
  ['zz', undefined],
  ['', undefined],
])('the offset %j', (typed, offset) => {
  expect(parseOffset(typed, 2000)).toBe(offset);
});

test.each(['4D 5A', '4d5a', '0x4D, 0x5A', '\\x4d\\x5a'])('the bytes %j', (typed) => {
  expect(parseHexBytes(typed)).toEqual(Uint8Array.of(0x4d, 0x5a));
});

test('half a byte is refused', () => {
  expect(parseHexBytes('4D 5')).toBeUndefined();
});
