import { expect, test } from 'vitest';
import { toHex, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { MiB } from '../../../bytes/limits';
import { memorySource } from '../../../bytes/source';
import { loadChecksums } from '../../../codecs/checksums';
import { underKey } from '../../../testing/grf';
import { noise, seededRandom } from '../../../testing/random';
import { applyDes, desBlock, desSource } from './des';
import { Flag } from './layout';
import { unpackLzss } from './lzss';
import { keyedSource, keyOf } from './server-key';

test.each([
  ['0000000000000000', '0404015555015455'],
  ['0001020304050607', '0405071741145252'],
])('DES turns %s into %s', (plain, enciphered) => {
  const block = Buffer.from(plain, 'hex');
  desBlock(block, 0);
  expect(toHex(block)).toBe(enciphered);
});

test.each([99, 999, 9999, 50_001, 1_000_003])(
  'any range of %i bytes in mixed mode can be deciphered',
  async (packed) => {
    const entry = { flags: Flag.mixedDes, packed };
    const plain = noise(packed + 5);
    const stored = plain.slice();
    applyDes(stored, entry, 'encipher');
    const random = seededRandom(packed);
    for (let i = 0; i < 60; i++) {
      const offset = i === 0 ? packed - 3 : random(Math.min(packed, i * i * i * 8));
      const expected = plain.subarray(0, packed).subarray(offset, offset + 200);
      expect(toHex(await desSource(memorySource(stored), entry).read(offset, 200))).toBe(toHex(expected));
    }
  },
);

test("a password gives GRF Editor's key and keystream", async () => {
  const key = keyOf({ password: 'example-password' });
  expect((await loadChecksums()).crc32(key)).toBe(0x9d3daefe);
  expect(toHex(await keyedSource(memorySource(new Uint8Array(8)), key, 1000).read(0, 8))).toBe('c2ac106c5ec4a783');
});

test('a key file holds the key under its seed', () => {
  const key = keyOf({ password: 'example-password' });
  const masked = key.map((byte, index) => byte ^ Number((0xfedcba99n * 17n ** BigInt(index)) % 256n));
  expect(keyOf({ keyFile: new ByteBuilder().u32(0xfedcba99).bytes(masked).finish() })).toEqual(key);
  expect(() => keyOf({ keyFile: utf8('password') })).toThrow('has 260 bytes, but this one has 8');
  expect(() => keyOf({ password: '' })).toThrow('empty');
});

test('any range under a key can be deciphered, in any order', async () => {
  const plain = noise(2 * MiB + 99);
  const source = keyedSource(memorySource(underKey(plain, 'key', 5)), keyOf({ password: 'key' }), 5);
  for (const offset of [2 * MiB + 50, MiB - 20, 0, MiB, 2 * MiB - 1, plain.length]) {
    expect(toHex(await source.read(offset, 100))).toBe(toHex(plain.subarray(offset, offset + 100)));
  }
});

test('LZSS copies overlapping matches, and refuses what is cut or points outside', () => {
  expect(unpackLzss(Uint8Array.of(4, 0x61, 0x62, 2, 0x40), 8)).toEqual(utf8('abababab'));
  expect(() => unpackLzss(Uint8Array.of(4, 0x61, 0x62, 3, 0x40), 8)).toThrow('damaged after 2 bytes');
  expect(() => unpackLzss(Uint8Array.of(4, 0x61, 0x62, 0, 0x40), 8)).toThrow('damaged after 2 bytes');
  expect(() => unpackLzss(Uint8Array.of(4, 0x61, 0x62, 2), 8)).toThrow('cut short after 2 of 8');
  expect(() => unpackLzss(Uint8Array.of(0, 1), 2 ** 31)).toThrow('cannot hold');
});
