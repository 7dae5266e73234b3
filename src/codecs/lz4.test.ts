import { expect, test } from 'vitest';
import { concat, utf8 } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { noise, prose, seededRandom, withDamage } from '../testing/random';
import { checkLz4Size, decodeLz4Into, encodeLz4 } from './lz4';

/** A plain decoder after the specification. It throws on anything irregular, and notes where the last match lay. */
function referenceDecode(block: Uint8Array) {
  const output: number[] = [];
  let at = 0;
  let lastMatch: { start: number; end: number } | undefined;
  const next = () => {
    if (at >= block.length) throw new Error('cut');
    return block[at++];
  };
  const length = (nibble: number) => {
    let total = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; total += more) more = next();
    return total;
  };
  for (;;) {
    const token = next();
    for (let count = length(token >> 4); count > 0; count--) output.push(next());
    if (at === block.length) return { output: Uint8Array.from(output), lastMatch };
    const distance = next() + 256 * next();
    if (distance === 0 || distance > output.length) throw new Error('distance');
    const start = output.length;
    for (let count = length(token & 15) + 4; count > 0; count--) output.push(output[output.length - distance]);
    lastMatch = { start, end: output.length };
  }
}

const decode = (block: Uint8Array, size: number) => {
  const output = new Uint8Array(size);
  decodeLz4Into(block, output);
  return output;
};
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
  for (const input of inputs) {
    const { output, lastMatch } = referenceDecode(encodeLz4(input));
    expect(same(output, input)).toBe(true);
    if (!lastMatch) continue;
    expect(input.length - lastMatch.start).toBeGreaterThanOrEqual(12);
    expect(input.length - lastMatch.end).toBeGreaterThanOrEqual(5);
  }
  expect(encodeLz4(inputs[0]).length).toBeLessThan(inputs[0].length * 0.6);
});

test('accepts exactly the damaged blocks that the specification accepts', () => {
  const input = concat([prose(400), new Uint8Array(600), noise(300)]);
  const block = encodeLz4(input);
  for (let seed = 0; seed < 3000; seed++) {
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
  expect(() => checkLz4Size(10, 1_000_000)).toThrow('10 bytes of LZ4 data cannot hold the stated 1000000 bytes');
});
