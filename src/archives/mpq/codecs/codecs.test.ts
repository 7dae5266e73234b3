import * as reference from 'node-pkware/simple';
import { describe, expect, test } from 'vitest';
import { concat, toHex, utf8 } from '../../../bytes/arrays';
import { RummageError } from '../../../bytes/errors';
import { noise, prose } from '../../../testing/random';
import { classicHashes, encrypt, fileKey, HASH_TABLE_KEY } from '../common/cipher';
import { jenkinsHashes } from '../common/jenkins';
import { bytesOfHex } from '../writing/block-sink';
import { implode } from '../writing/implode';
import { BETA_METHODS, METHODS } from './methods';

async function unpack(mask: number, packed: Uint8Array, size: number, methods = METHODS) {
  const output = new Uint8Array(size);
  return { ...(await (await methods.load(mask)).unpack(new Uint8Array(packed), output)), output };
}

const samplesOf = async (...args: Parameters<typeof unpack>) => [
  ...new Int16Array((await unpack(...args)).output.buffer),
];

test('hashes and cipher give the published values', () => {
  const name = utf8('(ListFile)');
  const hashes = new Int32Array(3);
  classicHashes(name, 0, name.length, hashes);
  expect([...new Uint32Array(hashes.buffer)]).toEqual([0xfd657910, 0x4e9b98a7, 0x5f3de859]);
  jenkinsHashes(name, 0, name.length, hashes);
  expect([...new Uint32Array(hashes.buffer, 0, 2)]).toEqual([0xbbc43bb0, 0xb2f3866a]);
  expect(fileKey(utf8('a\\b/(hash table)'), 0, 0, 0) >>> 0).toBe(HASH_TABLE_KEY);
  const text = utf8('MPQ test!');
  encrypt(text, HASH_TABLE_KEY);
  expect(toHex(text)).toBe('819f6da651126dfc21');
});

describe('PKWARE', () => {
  const content = concat([prose(3000), new Uint8Array(1200), noise(300), utf8('abababababababcabcabcabcabc')]);

  test.each([
    ['ascii', 'small'],
    ['binary', 'medium'],
    ['binary', 'large'],
  ] as const)('reads what node-pkware packs as %s with a %s window', async (mode, size) => {
    const packed = new Uint8Array(reference.implode(content.slice().buffer, mode, size));
    expect(await unpack(0x08, packed, content.length)).toEqual({
      end: 'complete',
      written: content.length,
      output: content,
    });
  });

  test('node-pkware reads what we pack', () => {
    const packed = implode(content);
    expect(packed.length).toBeLessThan(content.length / 2);
    expect(toHex(new Uint8Array(reference.explode(packed.slice().buffer)))).toBe(toHex(content));
  });

  test('a sector larger than the scratch space', async () => {
    const large = concat([noise(70_000), prose(70_000)]);
    expect(Buffer.compare((await unpack(0x08, implode(large), large.length)).output, large)).toBe(0);
  });

  test('tells a cut stream, an overlong one and a reach before the start apart', async () => {
    const packed = bytesOfHex('00048224258f807f');
    expect((await unpack(0x08, packed, 13)).output).toEqual(utf8('AIAIAIAIAIAIA'));
    expect((await unpack(0x08, packed.subarray(0, 4), 13)).end).toBe('cut');
    expect((await unpack(0x08, packed, 12)).end).toBe('full');
    expect((await unpack(0x08, bytesOfHex('0004ffffff'), 13)).end).toBe('damaged');
  });
});

test('Huffman adapts its tree', async () => {
  const { output, end } = await unpack(0x01, bytesOfHex('0008733192d31feb22eb0e3fc0ffffff47'), 51);
  expect([end, output]).toEqual(['complete', concat([utf8('abracadabra'), new Uint8Array(40)])]);
});

test('sparse, and sparse under PKWARE', async () => {
  const packed = Uint8Array.of(0, 0, 0, 60, 0x81, 1, 2, 54, 0x80, 3);
  const content = new Uint8Array(60).fill(1, 0, 1).fill(2, 1, 2).fill(3, 59);
  expect((await unpack(0x20, packed, 60)).output).toEqual(content);
  expect((await unpack(0x28, implode(packed), 60)).output).toEqual(content);
});

test('ADPCM follows its steps and commands', async () => {
  // Step 494 at shift 3 gives 61 + 494; after the repeat and the raise, step 963 gives 120.
  expect(await samplesOf(0x40, Uint8Array.of(0, 3, 100, 0, 0x01, 0x80, 0x81, 0x40), 8)).toEqual([100, 655, 655, 535]);
  expect(await samplesOf(0x80, Uint8Array.of(0, 3, 1, 0, 2, 0, 0x82, 0x00, 0x40), 8)).toEqual([1, 2, 63, -60]);
});

test('the StarCraft beta has its own ADPCM', async () => {
  // 1000 decays to 898 and gains 20; 918 decays to 825 and loses 16; the last two are eased up by 1 and 2.
  const packed = Uint8Array.of(2, 5, 10, 0, 0xe8, 0x03, 2, 1);
  expect(await samplesOf(0x10, packed, 6, BETA_METHODS)).toEqual([1000, 919, 811]);
});

test('noise under any method ends with a verdict or an explained error', async () => {
  for (let seed = 0; seed < 1024; seed++) {
    const packed = noise(seed % 97, seed);
    packed.set([seed % 7, 4 + (seed % 3)].slice(0, packed.length));
    const methods = seed % 5 === 0 ? BETA_METHODS : METHODS;
    const result = await unpack(seed < 256 ? seed : 1 << (seed % 8), packed, seed % 300, methods).catch(
      (error) => error,
    );
    if (result instanceof Error) expect(result).toBeInstanceOf(RummageError);
    else expect(result.written).toBeLessThanOrEqual(seed % 300);
  }
});
