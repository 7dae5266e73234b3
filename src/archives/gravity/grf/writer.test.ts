import { expect, test } from 'vitest';
import { type Bytes, toHex } from '../../../bytes/arrays';
import { byteStringAt } from '../../../bytes/byte-strings';
import { GiB } from '../../../bytes/limits';
import { writeToMemory } from '../../../bytes/target';
import { openWith } from '../../../testing/archives';
import { grfExtractor } from '../../../testing/grf';
import { writeGrf } from '../../../testing/grf-writer';
import { noise, prose } from '../../../testing/random';
import { writeWith } from '../../../testing/writers';
import { grf } from '.';

const FILES = [
  { path: 'data/몸/story.txt', bytes: prose(9000) },
  { path: 'data/map.gat', bytes: noise(2000) },
  { path: 'data/short.bin', bytes: noise(400) },
  { path: 'data/long.bin', bytes: noise(20_000) },
];

const named = (...paths: string[]) => paths.map((path) => ({ path, bytes: Uint8Array.of(1) }));

test.each(['grf-200', 'grf-200-des'])('grf-extractor reads what %s writes', async (id) => {
  const read = grfExtractor(await writeWith(id, FILES));
  for (const { path, bytes } of FILES) {
    const name = Buffer.from(path.replaceAll('/', '\\').replace('몸', '¸ö'), 'latin1');
    expect(Buffer.compare(await read(name), bytes), path).toBe(0);
  }
});

test('0x101 is 0x103 under another number', async () => {
  const bytes = await writeToMemory((target) => writeGrf(target, FILES, { version: 0x101 }));
  expect(Buffer.compare(bytes, (await writeWith('grf-103', FILES)).with(42, 0x01))).toBe(0);
  const { archive, paths, read } = await openWith(grf, bytes, 'x');
  expect([archive.kind, archive.warnings, paths()]).toEqual(['GRF 0x101', [], FILES.map(({ path }) => path)]);
  for (const [entry, file] of FILES.entries()) expect(Buffer.compare(await read(entry), file.bytes)).toBe(0);
});

test('0x103 hides a name as real archives do', async () => {
  const bytes = await writeWith('grf-103', named('data/06guild_r.gnd'));
  expect(toHex(bytes)).toContain('075253428413362312d3d316b172b733a643110110404544');
});

test.each([
  ['grf-alpha', 'GRF alpha', '16', '0000010012'],
  ['arcturus-pak', 'Arcturus PAK', '61', '0100000012'],
])('%s lays out its list as described', async (id, kind, name, countAndVersion) => {
  const bytes = await writeWith(id, named('a'));
  expect(toHex(bytes)).toBe(
    `01 0100 00000000 01000000 01000000 ${name}00 01000000${countAndVersion}`.replaceAll(' ', ''),
  );
  expect((await openWith(grf, bytes, 'x')).archive.kind).toBe(kind);
});

test.each(['grf-200', 'grf-300', 'grf-200-des', 'grf-103', 'grf-alpha', 'arcturus-pak'])(
  '%s labels its structures for the hex viewer',
  async (id) => {
    const bytes = await writeWith(id, FILES);
    const { archive } = await openWith(grf, bytes, 'x');
    const regions = await archive.regions(0, bytes.length);
    expect(regions.filter(({ offset, length }) => offset + length > bytes.length)).toEqual([]);
    const isPacked = /[23]00/.test(id);
    const sizes = regions.filter(({ label }) => label === 'size').map(({ value }) => Number(value));
    expect(sizes).toEqual(isPacked ? [] : FILES.map((file) => file.bytes.length));
    expect(regions.map(({ label }) => label)).toContain('version');
    expect(await archive.regions(1000, 1010)).toEqual([]);
  },
);

test.each([
  ['Korean', '똠/몸'],
  ['decomposed Korean', '똠/몸'.normalize('NFD')],
  ['the garbled Western spelling', 'Œc/¸ö'],
  ['the garbled Latin-1 spelling', '\x8cc/¸ö'],
  ['both spellings', '똠/¸ö'],
])('a path in %s is written as CP949', async (_, path) => {
  const { archive } = await openWith(grf, await writeWith('grf-200', named(path)), 'x');
  expect(toHex(byteStringAt(archive.entries.names, 0))).toBe('8c635cb8f6');
});

test.each([
  [['ไทย.txt'], '"ไทย.txt" has characters'],
  [['몸'.repeat(128)], 'is 256 bytes long'],
  [['/top'], '"/top" is no usable name'],
  [['a\0b'], 'is no usable name'],
  [['data/A.txt', 'DATA/a.txt'], '"DATA/a.txt" and "data/A.txt" are the same name'],
])('refuses %j', async (paths, message) => {
  await expect(writeWith('grf-200', named(...paths))).rejects.toThrow(message);
});

test('names that differ only in a second byte that looks like a letter are two names', async () => {
  const { paths } = await openWith(grf, await writeWith('grf-200', named('ŒC', 'Œc')), 'x');
  expect(new Set(paths()).size).toBe(2);
});

/** A file that skips `gap` bytes after its header without holding them. */
function sparseFile(gap: number) {
  const pieces = new Map<number, Uint8Array>();
  const file = {
    size: 0,
    async append(bytes: Uint8Array) {
      pieces.set(file.size, bytes);
      file.size += bytes.length + (file.size === 0 ? gap : 0);
    },
    overwrite: async (offset: number, bytes: Uint8Array) => void pieces.set(offset, bytes),
    async read(offset: number, length: number): Promise<Bytes> {
      const range = new Uint8Array(Math.min(length, file.size - offset));
      for (const [start, piece] of pieces) {
        if (start >= offset + length) continue;
        range.set(piece.subarray(Math.max(0, offset - start), offset + length - start), Math.max(0, start - offset));
      }
      return range;
    },
  };
  return file;
}

test.each([
  [0x103, 3 * GiB],
  [0x200, 3 * GiB],
  [0x300, 4 * GiB - 3000],
  [0x300, 11 * GiB],
] as const)('version %i reaches offsets past %i', async (version, gap) => {
  const file = sparseFile(gap);
  await writeGrf(file, FILES, { version });
  const { archive, read } = await openWith(grf, file, 'x');
  expect(archive.plan(0).offset).toBe(46 + gap);
  for (const [entry, { bytes }] of FILES.entries()) expect(Buffer.compare(await read(entry), bytes)).toBe(0);
});

test('0x200 refuses the entry that would pass 4 GiB', async () => {
  await expect(writeGrf(sparseFile(4 * GiB - 10_000), FILES)).rejects.toThrow('"data/long.bin" does not fit');
});
