import { describe, expect, test } from 'vitest';
import { type Bytes, concat, utf8, viewOf } from '../../../bytes/arrays';
import { byteStringAt, packByteStrings } from '../../../bytes/byte-strings';
import { MiB } from '../../../bytes/limits';
import { memorySource } from '../../../bytes/source';
import { writeToMemory } from '../../../bytes/target';
import { streamContent } from '../../../model/content';
import { Mark } from '../../../model/entries';
import { UNWATCHED } from '../../../model/job';
import type { EntryToSave } from '../../../model/saving';
import { CORPUS, corpusArchives, corpusBytes, sha256 } from '../../../testing/corpus';
import { mpqOf, openTestMpq, readWithStormLib, withoutListfile } from '../../../testing/mpq';
import { noise, prose } from '../../../testing/random';
import { mpqEntries } from '../entry-reader';
import { isGenerated } from './builder';
import { mpqSaver } from './saver';

const FILES = { 'first.txt': prose(9000), 'units/second.txt': prose(20_000, 2), 'third.bin': noise(5000) };

const added = (path: string, bytes: Bytes): EntryToSave => ({
  path,
  marks: 0,
  size: bytes.length,
  read: async () => bytes,
  stream: () => streamContent(memorySource(bytes)),
});

async function save(
  bytes: Bytes,
  edit: (entries: EntryToSave[]) => EntryToSave[],
  options: { variety?: string; name?: string; encrypt?: boolean } = {},
) {
  const { archive, paths, read, open } = await openTestMpq(bytes, options.name);
  const sourceArchive = {
    format: 'mpq',
    archive,
    source: mpqEntries.unwrap?.(memorySource(bytes), archive.shared) ?? memorySource(bytes),
  };
  const decoded: string[] = [];
  const entries = paths().map((path, entry) => ({
    path,
    name: byteStringAt(archive.entries.names, entry),
    marks: archive.entries.marks[entry],
    size: archive.entries.sizes[entry],
    from: { sourceArchive, entry, isIntact: true, isRenamed: false },
    read: () => read(entry),
    async *stream() {
      decoded.push(path);
      yield* streamContent(await open(entry));
    },
  }));
  const variety = options.variety ?? (await mpqSaver.varietyOf(archive, ''));
  const prepared = await mpqSaver.prepare(
    { variety, base: sourceArchive, entries: edit(entries), encrypt: options.encrypt ?? false },
    UNWATCHED,
  );
  return { saved: await writeToMemory((target) => prepared.write(target, UNWATCHED)), notes: prepared.notes, decoded };
}

/** Every entry but the archive's own lists and decoys, read with all checks on. */
async function digestOf(bytes: Bytes, name?: string) {
  const { archive, paths, read } = await openTestMpq(bytes, name);
  const lines = [];
  for (const [entry, path] of paths().entries()) {
    if (isGenerated(path) || archive.entries.marks[entry] & Mark.decoy) continue;
    const content = await read(entry, true).then(sha256, ({ kind }) => kind);
    lines.push(`${path} ${archive.variant?.(entry)} ${archive.entries.marks[entry]} ${content}`);
  }
  return lines.sort();
}

test.each(mpqSaver.varieties.map(({ id }) => id))(
  'StormLib reads an archive that was changed and saved for %s',
  async (variety) => {
    const edit = (entries: EntryToSave[]) => [
      ...entries.filter(({ path }) => path !== 'first.txt'),
      added('new/é.txt', prose(40_000, 3)),
    ];
    const { saved, notes } = await save(await mpqOf(FILES, { encrypted: true }), edit, { variety, encrypt: true });
    const contents = await readWithStormLib(saved, ['units/second.txt', 'third.bin', 'new/é.txt']);
    expect(contents.map(sha256)).toEqual([FILES['units/second.txt'], FILES['third.bin'], prose(40_000, 3)].map(sha256));
    expect(notes).toEqual([expect.stringContaining('outside ASCII')]);

    const { archive, entryOf } = await openTestMpq(saved);
    expect(await archive.verify?.(UNWATCHED)).toEqual([]);
    const packing = ['diablo', 'starcraft'].includes(variety) ? 'PKWARE' : 'zlib';
    expect(await archive.describeEntry(entryOf('units/second.txt'))).toContainEqual({
      label: 'Packing',
      text: packing,
    });
  },
);

test('entries that move or are renamed get new keys without being unpacked', async () => {
  const edit = (entries: EntryToSave[]) =>
    entries
      .filter(({ path }) => path !== 'first.txt')
      .map((entry) =>
        entry.path === 'third.bin' && entry.from
          ? { ...entry, path: 'a/b.bin', name: utf8('a/b.bin'), from: { ...entry.from, isRenamed: true } }
          : entry,
      );
  const { saved, decoded } = await save(
    await mpqOf(FILES, { version: 2, encrypted: true, sectorChecksums: true }),
    edit,
  );
  expect(decoded).toEqual([]);
  expect(await readWithStormLib(saved, ['a/b.bin', 'units/second.txt'])).toEqual([
    FILES['third.bin'],
    FILES['units/second.txt'],
  ]);
});

test.each([0, 40])('nameless entries are found by their names after %d additions', async (count) => {
  const bytes = withoutListfile(await mpqOf(FILES, { version: 2, encrypted: true, singleUnitLimit: 5000 }));
  const additions = Array.from({ length: count }, (_, index) => added(`new/${index}`, prose(50, index)));
  // The third is one piece, so its key cannot be found and it has to stay where it is.
  const { saved } = await save(bytes, (entries) => [
    ...entries.filter(({ path }) => path !== 'File00000000.xxx'),
    ...additions,
  ]);
  const kept = ['units/second.txt', 'third.bin'] as const;
  expect(await readWithStormLib(saved, [...kept])).toEqual(kept.map((path) => FILES[path]));

  const { archive, paths } = await openTestMpq(saved);
  expect(paths()).toEqual(expect.arrayContaining(['File00000001.xxx', 'File00000002.xxx']));
  archive.names?.recovery.offer(packByteStrings(2, (index) => utf8(kept[index])));
  expect(archive.entries.marks.some(Boolean)).toBe(false);
});

test('a map keeps its header, and a deletion is written as a marker', async () => {
  const prefix = concat([utf8('HM3W\0\0\0\0My map'), new Uint8Array(498)]);
  const { saved } = await save(concat([prefix, await mpqOf({ 'war3map.w3i': 'info' })]), (entries) => entries);
  expect(saved.subarray(0, 516)).toEqual(concat([prefix, utf8('MPQ\x1a')]));

  const patch = await save(await mpqOf({}), () => [{ ...added('old.txt', utf8('')), marks: Mark.deletion }], {
    variety: 'wow',
  });
  const { archive, entryOf } = await openTestMpq(patch.saved);
  expect(archive.entries.marks[entryOf('old.txt')]).toBe(Mark.deletion);
});

test('a file too large to hold back gets its table and its MD5s afterwards', async () => {
  const large = concat(Array.from({ length: 9 * 16 }, () => noise(MiB / 16)));
  const recipe = { version: 4, md5ChunkSize: 0x4000, packer: { method: 2, pack: (sector: Uint8Array) => sector } };
  const { readPath } = await openTestMpq(await mpqOf({ 'large.bin': large }, recipe));
  expect(sha256(await readPath('large.bin', true))).toBe(sha256(large));
});

test('what cannot fit is refused before writing', async () => {
  const bytes = await mpqOf(FILES, { version: 3 });
  await expect(save(bytes, (entries) => [...entries, added('FIRST.txt', utf8(''))])).rejects.toThrow(
    /first.txt and FIRST.txt/,
  );
  await expect(save(bytes, () => [{ ...added('huge', utf8('')), size: 2 ** 32 }])).rejects.toThrow(/size of huge/);

  const hetOnly = bytes.slice().fill(0, 16, 32);
  const listfile = (await openTestMpq(bytes)).entryOf('(listfile)');
  hetOnly.fill(0xff, (await openTestMpq(bytes)).archive.plan(listfile).offset, viewOf(bytes).getUint32(0x3c, true));
  await expect(save(hetOnly, (entries) => entries, { variety: 'wow' })).rejects.toThrow(
    /File0000000.\.xxx has no known name/,
  );
  expect(await digestOf((await save(hetOnly, (entries) => entries)).saved)).toEqual(await digestOf(hetOnly));
});

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusArchives('mpq'))('%s keeps every entry when a file is added', async (path) => {
    const bytes = corpusBytes(path);
    const { saved } = await save(bytes, (entries) => [...entries, added('~new', prose(9000))], { name: path });
    expect(await digestOf(saved, path)).toEqual(
      [...(await digestOf(bytes, path)), `~new  0 ${sha256(prose(9000))}`].sort(),
    );
  });
});
