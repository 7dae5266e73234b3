import { deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { concat, equalBytes } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { noise, prose, withDamage } from '../testing/random';
import { deflate, hasZlibHeader, inflate, inflateUnsized } from './zlib';

const packedByNode = (content: Uint8Array, level = 6) => new Uint8Array(deflateSync(content, { level }));

// The larger size goes to the platform's inflater first.
describe.each([2000, 100_000])('a stream of %i bytes', (size) => {
  const content = prose(size);
  const packed = packedByNode(content);

  test('inflates, also with padding after it', async () => {
    expect(equalBytes(await inflate(packed, size), content)).toBe(true);
    expect(equalBytes(await inflate(concat([packed, new Uint8Array(5)]), size), content)).toBe(true);
    expect(equalBytes(inflateUnsized(packed, size), content)).toBe(true);
  });

  test('must have the stated size', async () => {
    await expect(inflate(packed, size - 1)).rejects.toThrow(`holds more than the stated ${size - 1} bytes`);
    await expect(inflate(packed, size + 1)).rejects.toThrow(`holds ${size} bytes, not the stated ${size + 1}`);
    await expect(inflate(packed, 2 ** 31)).rejects.toThrow(/cannot hold/);
    expect(() => inflateUnsized(packed, size - 1)).toThrow(/above the limit/);
  });

  test.each([1, 4, 11, 200])('cut by %i bytes, offers its true start', async (missing) => {
    const { message, partial } = await inflate(packed.subarray(0, -missing), size).catch((error) => error);
    expect(message).toMatch(/cut short/);
    expect(partial.length).toBeGreaterThan(size / 3);
    expect(equalBytes(partial, content.subarray(0, partial.length))).toBe(true);
    expect(() => inflateUnsized(packed.subarray(0, -missing), size * 2)).toThrow(/cut short/);
  });

  test('fails on its checksum', async () => {
    const wrongSum = packed.with(-1, packed[packed.length - 1] ^ 1);
    await expect(inflate(wrongSum, size)).rejects.toThrow(/Adler-32/);
  });
});

test('damage never gives wrong bytes', async () => {
  const content = prose(2000);
  const packed = packedByNode(content);
  for (let seed = 0; seed < 1000; seed++) {
    const result = await inflate(withDamage(packed, seed), content.length).catch((error) => error);
    expect(result instanceof RummageError || equalBytes(result, content), `seed ${seed}`).toBe(true);
  }
});

test('a stream of unknown size may be empty, or far larger than its packed form', () => {
  expect(inflateUnsized(packedByNode(new Uint8Array()), 10).length).toBe(0);
  expect(inflateUnsized(packedByNode(new Uint8Array(3e6)), 3e6).length).toBe(3e6);
});

test.each([0, 1, 3, 6, 9])('what is deflated at level %i has a known header, and Node reads it', (level) => {
  const content = concat([prose(3000), noise(3000)]);
  const packed = deflate(content, level);
  expect(hasZlibHeader(packed)).toBe(true);
  expect(inflateSync(packed).equals(content)).toBe(true);
});
