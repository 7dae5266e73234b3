import { compress } from 'lzma1';
import { describe, expect, test } from 'vitest';
import { type Bytes, concat, equalBytes, NO_BYTES, utf8, viewOf } from '../../../bytes/arrays';
import { MiB } from '../../../bytes/limits';
import { memorySource } from '../../../bytes/source';
import { writeToMemory } from '../../../bytes/target';
import { Mark } from '../../../model/entries';
import { Bid, HEAD_SIZE } from '../../../model/format';
import { countingSource, openWith } from '../../../testing/archives';
import { grfOf, lockedRow, packedRow, type StoredRow, zlib } from '../../../testing/grf';
import { writeGrf } from '../../../testing/grf-writer';
import { noise, prose } from '../../../testing/random';
import { grf } from '.';

const STORY = prose(3000);
const PASSWORD = 'example-password';
const RIGHT = { password: PASSWORD };
const WRONG = { password: 'example-passw0rd' };

const open = (rows: StoredRow[], secret?: { password: string }) => openWith(grf, grfOf(rows), 'test.grf', secret);
const bid = (bytes: Bytes) =>
  grf.probe({ name: 'x.grf', source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) });
const rawRow = (name: string, stored: Uint8Array, flags = 1) => ({ name, stored, size: stored.length, flags });

function lzmaRow(name: string, content: Uint8Array) {
  const file = compress(content, 1);
  return { name, stored: concat([Uint8Array.of(0), file.subarray(0, 5), file.subarray(13)]), size: content.length };
}

describe('recognising', () => {
  test.each([
    ['OpenTTD', concat([Uint8Array.of(0, 0, 0x47, 0x52, 0x46, 0x82, 13, 10, 0x1a, 10), noise(500)])],
    ['a Zebra printer', utf8(`~DGR:LOGO.GRF,00080,010,${'FF00'.repeat(40)}`)],
    ['a text on the game of that name', utf8('Master of Magic is a strategy game from 1994, in which wizards fight')],
    ['noise that ends like an alpha GRF', concat([noise(500), Uint8Array.of(0x12)])],
    ['noise with a version in the right place', concat([new Uint8Array(42), Uint8Array.of(0, 2, 0, 0), noise(500)])],
  ])('a file of %s is not claimed', async (_, bytes) => {
    expect(await bid(bytes)).toBe(Bid.none);
  });

  test.each([0x103, 0x200, 0x300] as const)(
    'version %i opens with an edited signature, and says so',
    async (version) => {
      const bytes = await writeToMemory((target) => writeGrf(target, [{ path: 'a.txt', bytes: STORY }], { version }));
      bytes.set(utf8('Our Own Server\0'));
      expect(await bid(bytes)).toBe(Bid.likely);
      const { archive, read } = await openWith(grf, bytes, 'x');
      expect(archive.warnings).toEqual([expect.stringContaining('the signature is "Our Own Server"')]);
      expect(await read(0)).toEqual(STORY);
    },
  );

  test('an unknown version is named', async () => {
    const bytes = grfOf([]);
    viewOf(bytes).setUint32(42, 0x400, true);
    await expect(openWith(grf, bytes, 'x')).rejects.toThrow('has version 0x400');
  });

  test('0x300 may have the older header, with a seed', async () => {
    const bytes = await writeToMemory((target) => writeGrf(target, [{ path: 'a', bytes: STORY }], { version: 0x300 }));
    viewOf(bytes).setUint32(34, 2205, true);
    viewOf(bytes).setUint32(38, 2205 + 7 + 1, true);
    const { archive, read } = await openWith(grf, bytes, 'x');
    expect([archive.warnings, await read(0)]).toEqual([[], STORY]);
  });
});

describe('entries', () => {
  test('folders are left out, and deletions and protected entries are marked', async () => {
    const { archive, paths, read } = await open([
      { name: 'data', stored: NO_BYTES, size: 0, flags: 0 },
      { name: 'data\\libgrf', stored: NO_BYTES, packed: 1097, aligned: 1812, size: 1372, flags: 0 },
      { name: 'gone.txt', stored: NO_BYTES, size: 0, flags: 0x11 },
      { name: 'secret.lub', stored: noise(200), size: 200, flags: 0x80 },
    ]);
    expect(paths()).toEqual(['gone.txt', 'secret.lub']);
    expect([...archive.entries.marks]).toEqual([Mark.deletion, Mark.protected]);
    await expect(read(1)).rejects.toThrow("protected by Gravity's own encryption");
    expect([archive.warnings, archive.locks?.takesSecret]).toEqual([[], false]);
  });

  test.each([
    ['flags 0', rawRow('a.png', zlib(STORY), 0)],
    ['no flag', rawRow('a.txt', STORY)],
    ['no flag, and a start like LZMA', rawRow('a.tga', concat([Uint8Array.of(0, 0, 2, 0, 0, 0, 0), noise(90)]))],
    ['no flag, and a start like zlib', rawRow('a.txt', concat([utf8('x^2'), noise(300)]))],
    ['no flag, being a zlib stream itself', rawRow('a.ebm', zlib(STORY))],
  ])('a file stored with %s comes back as it is', async (_, row) => {
    expect(await (await open([row])).read(0)).toEqual(row.stored);
  });

  test('a zlib stream as long as its content is inflated, or fails if it is damaged', async () => {
    const lengths = Array.from({ length: 200 }, (_, zeros) => concat([noise(400), new Uint8Array(zeros)]));
    const content = lengths.find((bytes) => zlib(bytes).length === bytes.length) as Bytes;
    const row = packedRow('tie', content);
    const { read } = await open([row, { ...row, stored: row.stored.with(-1, ~row.stored[row.size - 1]) }]);
    expect(await read(0)).toEqual(content);
    await expect(read(1)).rejects.toThrow('Adler-32');
  });

  test('LZMA mixes with zlib', async () => {
    const { archive, read } = await open([lzmaRow('a', STORY), packedRow('b', STORY)]);
    expect([await read(0), await read(1)]).toEqual([STORY, STORY]);
    expect(await archive.describeEntry(0)).toContainEqual({ label: 'Packing', text: 'LZMA' });
  });

  test.each([packedRow, lzmaRow])('a cut stream fails alone, and offers its start', async (rowOf) => {
    const row = rowOf('cut.wav', STORY);
    const { read } = await open([{ ...row, stored: row.stored.subarray(0, -11) }, row]);
    const { kind, partial } = await read(0).catch((error) => error);
    expect([kind, partial.length > 2800]).toEqual(['damaged', true]);
    expect([partial, await read(1)]).toEqual([STORY.subarray(0, partial.length), STORY]);
  });

  test('a table that ends inside a row keeps the rows before it', async () => {
    const bytes = grfOf([packedRow('a', STORY), packedRow('b', STORY)], { tableCut: 1 });
    const { archive, paths } = await openWith(grf, bytes, 'x');
    expect([paths(), archive.loss]).toEqual([['a'], expect.stringContaining('cut short after 1')]);
  });

  test('a huge entry under DES and a key is read in parts', async () => {
    const content = new Uint8Array(40 * MiB);
    content.set(noise(300_000), content.length - 300_000);
    const files = [{ path: 'huge.bin', bytes: content }];
    const written = await writeToMemory((target) => writeGrf(target, files, { des: true, deflate: zlib }));
    const { offset, length, packed, size } = (await openWith(grf, written, 'x')).archive.plan(0) as never;
    const row = { name: 'huge.bin', stored: written.subarray(offset, offset + length), packed, size, flags: 3 };
    const rows = [lockedRow(row, PASSWORD), lockedRow(packedRow('small', STORY), PASSWORD)];
    const huge = await (await open(rows, RIGHT)).open(0);
    for (const from of [content.length - 100, content.length - 300_050]) {
      expect(equalBytes(await huge.read(from, 100), content.subarray(from, from + 100))).toBe(true);
    }
  });

  test('a stored entry is not read until it is asked for', async () => {
    const source = countingSource(grfOf([rawRow('a.png', new Uint8Array(MiB), 0)]));
    await (await (await openWith(grf, source, 'x')).open(0)).read(MiB - 10, 10);
    expect(source.bytesRead).toBeLessThan(2 * HEAD_SIZE);
  });
});

describe("a server's key", () => {
  const marker = packedRow('__encryption.info', Uint8Array.of(0xfe, 0xae, 0x3d, 0x9d));
  const locked = [packedRow('a', STORY), lzmaRow('b', STORY)].map((row) => lockedRow(row, PASSWORD));

  test.each([
    ['with', [marker]],
    ['without', []],
  ])('%s the marker, locks some entries until the right one is given', async (_, markers) => {
    const rows = [...locked, packedRow('plain', STORY), ...markers];
    const shut = await open(rows);
    await shut.archive.locks?.find([0, 1, 2]);
    expect([shut.archive.locks?.takesSecret, ...shut.archive.entries.marks.slice(0, 3)]).toEqual([true, 1, 1, 0]);
    await expect(shut.read(0)).rejects.toMatchObject({ kind: 'locked' });
    expect(await shut.read(2)).toEqual(STORY);

    await expect(open(rows, WRONG)).rejects.toMatchObject({ kind: 'locked' });

    const { archive, read } = await open(rows, RIGHT);
    await archive.locks?.find([0, 1, 2]);
    expect(archive.entries.marks.some(Boolean)).toBe(false);
    expect(await Promise.all([read(0), read(1), read(2)])).toEqual([STORY, STORY, STORY]);
  });

  test('the marker alone tells a right key from a wrong one', async () => {
    expect((await open([marker], RIGHT)).archive.locks?.takesSecret).toBe(true);
    await expect(open([marker], WRONG)).rejects.toMatchObject({ kind: 'locked' });
  });

  test('a plain archive takes no key, and ignores one', async () => {
    const { archive, read } = await open([packedRow('a', STORY)], WRONG);
    expect([archive.locks?.takesSecret, await read(0)]).toEqual([false, STORY]);
  });

  test('one locked entry among many is found when it is shown', async () => {
    const rows = Array.from({ length: 100 }, (_, index) => packedRow(`${index}`, Uint8Array.of(index))).with(
      3,
      locked[0],
    );
    const { archive } = await open(rows);
    await archive.locks?.find([2, 3]);
    expect([archive.locks?.takesSecret, archive.entries.marks[3]]).toEqual([true, Mark.locked]);
    await expect(open(rows, WRONG)).rejects.toMatchObject({ kind: 'locked' });
  });

  test.each([
    ['is as long as its content', { name: 'tie', stored: noise(500), size: 500 }],
    [
      'starts with a zlib header',
      { name: 'chance', stored: concat([Uint8Array.of(0x78, 0x9c), noise(500)]), size: 900 },
    ],
  ])('a locked entry that by chance %s is still locked', async (_, row) => {
    await expect((await open([row, ...locked])).read(0)).rejects.toMatchObject({ kind: 'locked' });
    await expect((await open([row, ...locked], RIGHT)).read(0)).rejects.toThrow('another key');
  });

  test('among many plain entries, such a tie is told by its neighbours', async () => {
    const plain = Array.from({ length: 100 }, (_, index) => packedRow(`${index}`, Uint8Array.of(index)));
    const { read } = await open(plain.toSpliced(10, 0, locked[0], { name: 'tie', stored: noise(500), size: 500 }));
    await expect(read(11)).rejects.toMatchObject({ kind: 'locked' });
  });

  test('an encrypted table opens only with the key', async () => {
    const bytes = grfOf(locked, { tablePassword: PASSWORD });
    await expect(openWith(grf, bytes, 'x')).rejects.toMatchObject({ kind: 'locked' });
    await expect(openWith(grf, bytes, 'x', WRONG)).rejects.toThrow('not the one');
    expect(await (await openWith(grf, bytes, 'x', RIGHT)).read(0)).toEqual(STORY);
  });
});
