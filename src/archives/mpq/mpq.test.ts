import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { concat, utf8, viewOf } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { MiB } from '../../bytes/limits';
import { Bid, HEAD_SIZE } from '../../model/format';
import { UNWATCHED } from '../../model/job';
import { countingSource } from '../../testing/archives';
import { mpqOf, openTestMpq, readWithStormLib, withTables } from '../../testing/mpq';
import { noise, prose } from '../../testing/random';
import { mpq } from '.';
import { applySalsa20 } from './containers/salsa20';
import { PKWARE } from './writing/recipe';

const FILES = { 'units/story.txt': prose(9000), 'noise.bin': noise(20_001), 'empty.txt': new Uint8Array() };
const candidateOf = (bytes: Uint8Array<ArrayBuffer>) => ({
  name: 'setup.exe',
  source: countingSource(bytes),
  head: bytes.subarray(0, HEAD_SIZE),
});

test.each([
  {},
  { packer: PKWARE, encrypted: true },
  { version: 2, sectorChecksums: true, attributes: 7, encrypted: true },
  { version: 3, singleUnitLimit: 10_000 },
  { version: 4, md5ChunkSize: 0x4000, attributes: 5 },
])('StormLib reads what is written with %j', async (options) => {
  const contents = await readWithStormLib(await mpqOf(FILES, options), Object.keys(FILES));
  expect(contents).toEqual(Object.values(FILES));
});

test('the writer refuses names that the archive could not tell apart or list', async () => {
  await expect(mpqOf({ 'a/b.txt': '', 'A\\B.TXT': '' })).rejects.toThrow(/one name/);
  await expect(mpqOf({ 'two\nlines': '' })).rejects.toThrow(/one line/);
});

test('a jump into a large entry reads only its table and one sector', async () => {
  const content = noise(2 * MiB);
  const source = countingSource(await mpqOf({ 'big.bin': content }, { encrypted: true }));
  const { open, entryOf } = await openTestMpq(source);
  source.bytesRead = 0;
  expect(await (await open(entryOf('big.bin'))).read(1_500_000, 9)).toEqual(content.subarray(1_500_000, 1_500_009));
  expect(source.bytesRead).toBeLessThan(8192);
});

describe('checksums', () => {
  const flipped = (bytes: Uint8Array, at: number) =>
    Uint8Array.from(bytes, (byte, index) => (index === at ? byte ^ 1 : byte));

  test('a wrong sector checksum fails the entry', async () => {
    const { readPath } = await openTestMpq(
      flipped(await mpqOf({ 'a.bin': noise(9000) }, { version: 2, sectorChecksums: true }), 5000),
    );
    await expect(readPath('a.bin')).rejects.toThrow(/sector 1 has the checksum/);
  });

  test('a wrong zlib trailer is one warning in a map, and an error elsewhere', async () => {
    const intact = await mpqOf({ 'a.txt': prose(3000) });
    const bytes = flipped(intact, 32 + viewOf(intact).getUint32(36, true) - 1);
    await expect((await openTestMpq(bytes)).readPath('a.txt')).rejects.toThrow(/Adler-32/);
    const map = await mpqOf({ 'a.txt': prose(3000), 'war3map.w3i': 'info' });
    const { readPath, warnings } = await openTestMpq(flipped(map, 32 + viewOf(map).getUint32(36, true) - 1));
    expect(await readPath('a.txt')).toEqual(prose(3000));
    expect(warnings).toEqual([expect.stringContaining('zlib checksum is wrong')]);
  });

  test('(attributes) gives times and sums', async () => {
    const { archive, entryOf } = await openTestMpq(await mpqOf(FILES, { attributes: 7 }));
    expect(await archive.advisoryChecksums?.(entryOf('noise.bin'))).toEqual([
      { algorithm: 'CRC-32', expected: crc32(FILES['noise.bin']).toString(16).padStart(8, '0') },
      { algorithm: 'MD5', expected: createHash('md5').update(FILES['noise.bin']).digest('hex') },
    ]);
    expect(await archive.describeEntry(entryOf('units/story.txt'))).toEqual(
      expect.arrayContaining([
        { label: 'Packing', text: 'zlib' },
        { label: 'Modified', number: Date.UTC(2004, 10, 23), unit: 'unix-ms' },
      ]),
    );
  });

  test('version 4 notices damage in the header, in either pair of tables and in stored bytes', async () => {
    const bytes = await mpqOf({ 'a.bin': noise(40_000) }, { version: 4, md5ChunkSize: 0x4000 });
    await expect(openTestMpq(flipped(bytes, 14))).rejects.toThrow(/the header has the MD5/);
    await expect((await openTestMpq(flipped(bytes, 20_000))).readPath('a.bin', true)).rejects.toThrow(
      /from 16384 on have the MD5/,
    );

    const byHet = await openTestMpq(flipped(bytes, bytes.length - 1));
    expect(byHet.archive.warnings).toEqual([
      expect.stringMatching(/block table has the MD5.*HET and BET tables are used/),
    ]);
    expect(await byHet.readPath('a.bin', true)).toEqual(noise(40_000));
    const { archive } = await openTestMpq(flipped(bytes, viewOf(bytes).getUint32(0x3c, true) + 20));
    expect(await archive.verify?.(UNWATCHED)).toEqual([
      { severity: 'error', message: expect.stringContaining('HET table') },
    ]);
  });

  test('outside a map, a sector of the wrong length is an error', async () => {
    const bytes = await mpqOf({ 'a.txt': prose(3000) }, { packer: PKWARE });
    for (const size of [2999, 3001]) {
      const { readPath } = await openTestMpq(withTables(bytes, ({ blockOf }) => blockOf('a.txt').set([size], 2)));
      await expect(readPath('a.txt')).rejects.toThrow(new RegExp(`the stated ${size}`));
    }
  });
});

describe('what surrounds an archive', () => {
  const expectFiles = async (bytes: Uint8Array<ArrayBuffer>, name = 'download') => {
    const { readPath } = await openTestMpq(bytes, name);
    for (const [path, content] of Object.entries(FILES)) expect(Buffer.compare(await readPath(path), content)).toBe(0);
  };
  const BLOCK_SIZE = 0x4000;
  const blocksOf = (bytes: Uint8Array) => [bytes.subarray(0, BLOCK_SIZE), bytes.subarray(BLOCK_SIZE)];

  test('a program, with a stray signature in it', async () => {
    const program = concat([utf8('MZ'), noise(510), noise(512 * 99), utf8('MPQ\x1a'), noise(508, 2)]);
    const bytes = concat([program, await mpqOf(FILES)]);
    expect(await mpq.probe(candidateOf(bytes))).toBe(Bid.none);
    expect(await mpq.search?.(candidateOf(bytes), UNWATCHED)).toBe(true);
    expect(await mpq.search?.(candidateOf(program), UNWATCHED)).toBe(false);
    await expectFiles(bytes);
  });

  test('user data, which the hex viewer names along with the tables', async () => {
    const userData = new ByteBuilder().bytes(utf8('MPQ\x1b')).u32(512).u32(1024).u32(5).zeros(1008).finish();
    const bytes = concat([userData, await mpqOf(FILES, { version: 2 })]);
    await expectFiles(bytes);
    const { archive } = await openTestMpq(bytes);
    expect(await archive.regions(16, 17)).toEqual([{ offset: 16, length: 5, label: 'user data' }]);
    expect((await archive.regions(bytes.length - 2, bytes.length)).at(-1)).toEqual({
      offset: bytes.length - 4,
      length: 4,
      label: 'flags',
      value: `${0x80000200}`,
    });
  });

  test('a block container, and one that goes on in further files', async () => {
    const md5Text = utf8('0123456789abcdef'.repeat(2));
    const bytes = concat(blocksOf(await mpqOf(FILES)).flatMap((block) => [block, md5Text]));
    await expectFiles(bytes);
    viewOf(bytes).setUint32(16, 2 ** 30, true);
    const stride = BLOCK_SIZE + md5Text.length;
    const firstPart = {
      size: 0x2000 * stride,
      read: async (offset: number, length: number) => {
        const range = new Uint8Array(length);
        if (offset < stride) range.set(bytes.subarray(offset, stride).subarray(0, length));
        return range;
      },
    };
    await expect(openTestMpq(firstPart, 'big.MPQ.0')).rejects.toThrow(/goes on in big.MPQ.1, which is missing/);
  });

  test('a partial download, whose missing block fails only the entry in it', async () => {
    const inner = await mpqOf({ 'first.txt': 'here', 'lost.bin': noise(40_000) });
    const partial = new ByteBuilder().u32(2).bytes(utf8('12340')).zeros(27).u32(0).u64(inner.length).u32(BLOCK_SIZE);
    for (const block of [0, 1, 2])
      partial
        .u32(block === 1 ? 0 : 3)
        .u64(52 + 60 + block * BLOCK_SIZE)
        .u64(0);
    const flat = new ByteBuilder()
      .bytes(inner)
      .u8(0b101)
      .bytes(utf8('ptv3'))
      .u32(3)
      .u32(1)
      .u64(inner.length)
      .u32(BLOCK_SIZE);
    for (const bytes of [partial.bytes(inner).finish(), flat.finish()]) {
      const { readPath } = await openTestMpq(bytes);
      expect(await readPath('first.txt')).toEqual(utf8('here'));
      await expect(readPath('lost.bin')).rejects.toThrow(/never downloaded/);
    }
  });

  test("an installer's encryption", async () => {
    const bytes = applySalsa20(await mpqOf(FILES), 'UCMXF6EJY352EFH4XFRXCFH2XC9MQRZK', 0);
    expect(await mpq.probe(candidateOf(bytes))).toBe(Bid.likely);
    await expectFiles(bytes);
  });
});
