import { expect, test } from 'vitest';
import { concat, utf8 } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { referenceDecode, strictDecode } from '../testing/lz4';
import { noise, prose, seededRandom, withDamage } from '../testing/random';
import { decodeLz4 as decode, encodeLz4 } from './lz4';

const same = (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) === 0;

test('decodes an overlapping match', () => {
  expect(decode(Uint8Array.of(0x22, 97, 98, 2, 0, 0x10, 99), 9)).toEqual(utf8('ababababc'));
});

test('every block it writes obeys the end-of-block rules', () => {
  const random = seededRandom(1);
  const inputs = [prose(300_000), noise(70_000), new Uint8Array(70_000)];
  for (let length = 0; length < 600; length++) {
    inputs.push(new Uint8Array(length), noise(length), prose(length, length));
    inputs.push(concat([prose(random(200), length), noise(length)]));
  }
  for (const input of inputs) expect(same(strictDecode(encodeLz4(input)), input)).toBe(true);
  expect(encodeLz4(inputs[0]).length).toBeLessThan(inputs[0].length * 0.6);
});

test('decodes a block that is larger than its usual memory, and a small one after it', () => {
  for (const input of [prose(1_200_000), prose(100)]) {
    expect(same(decode(encodeLz4(input), input.length), input)).toBe(true);
  }
});

/** Counting words between constant ones, which gives the short sequences of a record. */
const recordLike = new Uint8Array(
  Uint32Array.from({ length: 900 }, (_, index) => [1 << 16, index, 0][index % 3]).buffer,
);

test.each([
  ['mixed bytes', concat([prose(400), new Uint8Array(600), noise(300)])],
  ['a record', recordLike],
])('accepts exactly the damaged blocks of %s that the specification accepts', (_, input) => {
  const block = encodeLz4(input);
  for (let seed = 0; seed < block.length + 2500; seed++) {
    const bad = seed < block.length ? block.subarray(0, seed) : withDamage(block, seed);
    let expected: Uint8Array | undefined;
    try {
      expected = referenceDecode(bad).output;
    } catch {}
    if (expected?.length === input.length) expect(same(decode(bad, input.length), expected)).toBe(true);
    else expect(() => decode(bad, input.length)).toThrow(RummageError);
  }
});

test('refuses a size that the block cannot have', () => {
  expect(() => decode(new Uint8Array(10), 1_000_000)).toThrow(
    '10 bytes of LZ4 data cannot hold the stated 1000000 bytes',
  );
});

test.each([
  [[0x22, 97, 98, 0, 0, 0x10, 99], 9, 'after 2 bytes it refers to 0 bytes back'],
  [[0x22, 97, 98, 3, 0, 0x10, 99], 9, 'after 2 bytes it refers to 3 bytes back'],
  [[0x22, 97, 98, 2], 9, 'cut short'],
  [[0x22, 97, 98, 2, 0, 0x10, 99], 7, 'more than the stated 7 bytes'],
  [[0x22, 97, 98, 2, 0, 0x10, 99], 10, 'holds 9 bytes, not the stated 10'],
])('names what is wrong with the block %j of %i bytes', (block, size, cause) => {
  expect(() => decode(Uint8Array.from(block), size)).toThrow(cause);
});
