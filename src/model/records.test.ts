import { expect, test } from 'vitest';
import { seededRandom } from '../testing/random';
import { wordToFloat } from './packed-record';
import { floatText } from './records';

test.each([
  [0.1, '0.1'],
  [-12.5, '-12.5'],
  [1 / 3, '0.33333334'],
  [16_777_216, '16777216'],
  [1e30, '1e+30'],
  [1e-45, '1e-45'],
  [-0, '-0'],
  [Number.NaN, 'NaN'],
])('the float %d is shown as %s', (value, text) => {
  expect(floatText(Math.fround(value))).toBe(text);
});

test('the text of any float gives the same bits', () => {
  const random = seededRandom(1);
  const floats = Array.from({ length: 20_000 }, () => wordToFloat(random(2 ** 32)));
  expect(floats.filter((value) => !Object.is(Math.fround(Number(floatText(value))), value))).toEqual([]);
});
