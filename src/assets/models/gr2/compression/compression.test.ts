import { expect, test } from 'vitest';
import { noise, seededRandom } from '../../../../testing/random';
import { BitCoder, BitModel } from './bit-coder';
import { unpackOodle0 } from './oodle0';
import { unpackOodle1 } from './oodle1';

const times = (count: number, value: number) => Array.from({ length: count }, () => value);

test.each([
  {
    capacity: 9,
    before: [0, 9, 1, 40, 2, 1, 7, 40, 3, 1],
    weights: [2, 4, 1, 3, 1, 20, 20],
    values: [1, 8, 6, 4, 7, 3],
  },
  {
    capacity: 30,
    before: [5, 4, 4, 1, 4, 99, ...times(15, 4)],
    weights: [...times(18, 2), 49, 2],
    values: [1, 2, 20, 4, 18, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 5, 19],
  },
  { capacity: 4, before: [6, 2, 1, 9], weights: [3, 4, 1], values: [3, 1] },
])('a model of capacity $capacity is rescaled', ({ capacity, before, weights, values }) => {
  const model = new BitModel(new BitCoder(noise(8)), capacity);
  for (let value = 1; value < before.length; value++) model.learn(value);
  model.weights.set(before);
  model.rescale();
  expect([...model.weights.subarray(0, model.last + 1)]).toEqual(weights);
  expect([...model.values.subarray(1, model.last + 1)]).toEqual(values);
  expect(model.total).toBe(weights.reduce((sum, weight) => sum + weight));
});

test('widening the interval at once equals widening it bit by bit', () => {
  const stream = noise(60_000);
  let position = 0;
  const bit = () => (stream[position >> 3] >> (position++ & 7)) & 1;
  let [low, high, code] = [0, 2 ** 31 - 1, 0];
  for (let count = 0; count < 31; count++) code = 2 * code + bit();
  function plainUniform(total: number) {
    const range = high - low + 1;
    const value = Math.floor(((code - low + 1) * total - 1) / range);
    high = low + Math.floor((range * (value + 1)) / total) - 1;
    low += Math.floor((range * value) / total);
    while (high < 2 ** 30 || low >= 2 ** 30 || (low >= 2 ** 29 && high < 3 * 2 ** 29)) {
      const less = high < 2 ** 30 ? 0 : low >= 2 ** 30 ? 2 ** 30 : 2 ** 29;
      [low, high, code] = [2 * (low - less), 2 * (high - less) + 1, 2 * (code - less) + bit()];
    }
    return value;
  }
  const random = seededRandom(1);
  const totals = Array.from({ length: 30_000 }, () => 1 + random(2 ** random(22)));
  const coder = new BitCoder(stream);
  expect(totals.map((total) => coder.uniform(total))).toEqual(totals.map(plainUniform));
});

const codecs = { Oodle0: unpackOodle0, Oodle1: (stored, ends) => unpackOodle1(stored, ends, true) };

test.each(Object.entries(codecs))('%s gives bytes or a named error for any stream', (_, unpack) => {
  const outcomes = new Set<string>();
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const stored = noise(36 + random(400), seed);
    const headers = new Uint32Array(stored.buffer, 0, 9);
    // Mostly with sound headers, so that the stream is reached.
    if (seed % 4) headers.set(times(3, 0).flatMap(() => [256 | (4096 << 9), 256 | (1024 << 9), 0x41414141]));
    if (seed % 2) stored.fill(0, 36, 36 + random(100));
    const size = random(3000);
    try {
      expect(unpack(stored, [size >> 2, size >> 1, size]).length).toBe(size);
      outcomes.add('bytes');
    } catch (error) {
      outcomes.add(error.kind ?? error.message);
    }
  }
  expect([...outcomes].sort()).toEqual(['bytes', 'damaged']);
});
