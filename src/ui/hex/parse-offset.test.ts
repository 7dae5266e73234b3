import { expect, test } from 'vitest';
import { parseOffset } from './parse-offset';

test.each([
  ['496', 496],
  ['0x1F0', 496],
  ['1f0', 496],
  ['100h', 256],
  [' 1,000 ', 1000],
  ['0x00000457 (1,111)', 1111],
  ['(1,111)', 1111],
  ['-1', 1999],
  ['2000', undefined],
  ['zz', undefined],
  ['', undefined],
])('the offset %j', (typed, offset) => {
  expect(parseOffset(typed, 2000)).toBe(offset);
});
