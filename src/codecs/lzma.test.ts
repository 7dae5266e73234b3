import { compress } from 'lzma1';
import { expect, test } from 'vitest';
import { type Bytes, concat, equalBytes } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { noise, prose, withDamage } from '../testing/random';
import { unpackLzma } from './lzma';

const ALONE_HEADER = 13;

/** From an independent encoder. */
function packed(content: Uint8Array) {
  const file = compress(content, 1);
  return { properties: file[0], stream: file.subarray(ALONE_HEADER) };
}

const TEXT = 'abracadabra abracadabra abrabrabra cadabra, abracadabra!';
/** `xz --format=lzma --lzma1=lc=0,lp=2,pb=1` of that text, which ends with a marker. */
const FROM_XZ = Buffer.from(
  '3f00008000ffffffffffffffff0030988ab876123afd3cbec22262691f2bf0cb41be26545d67ffffd1e20000',
  'hex',
);

test.each([
  ['text', prose(40_000)],
  ['noise', noise(3000)],
  ['a run', new Uint8Array(70_000).fill(9)],
  ['a far match', concat([noise(500), prose(30_000), noise(500)])],
  ['one byte', Uint8Array.of(1)],
])('decodes %s', async (_, content) => {
  const { properties, stream } = packed(content);
  expect(equalBytes(await unpackLzma(properties, concat([stream, noise(7)]), content.length), content)).toBe(true);
});

test('decodes other properties, and stops at an early end marker', async () => {
  for (const size of [TEXT.length, 1000]) {
    expect(Buffer.from(await unpackLzma(FROM_XZ[0], FROM_XZ.subarray(ALONE_HEADER), size)).toString()).toBe(TEXT);
  }
});

test('a cut stream fails, and what it offers is the true start', async () => {
  const content = prose(1500);
  const { properties, stream } = packed(content);
  let partial: Bytes = new Uint8Array();
  for (let length = 1; length < stream.length - 6; length++) {
    const error = await unpackLzma(properties, stream.subarray(0, length), content.length).catch((error) => error);
    expect(error.message).toMatch(/cut short/);
    partial = error.partial ?? partial;
    expect(equalBytes(partial, content.subarray(0, partial.length))).toBe(true);
  }
  expect(partial.length).toBeGreaterThan(1400);
});

test('damage never gives wrong bytes', async () => {
  const content = prose(1500);
  const { properties, stream } = packed(content);
  for (let seed = 0; seed < 1000; seed++) {
    const result = await unpackLzma(properties, withDamage(stream, seed), content.length).catch((error) => error);
    expect(result instanceof RummageError || equalBytes(result, content), `seed ${seed}`).toBe(true);
  }
});

test('refuses sizes and headers that cannot be right', async () => {
  const { properties, stream } = packed(prose(1500));
  await expect(unpackLzma(properties, stream, 1000)).rejects.toThrow(/damaged after/);
  await expect(unpackLzma(properties, stream, 2 ** 31)).rejects.toThrow(/cannot hold/);
  await expect(unpackLzma(225, stream, 1500)).rejects.toThrow(/no valid header/);
});
