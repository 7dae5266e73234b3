import { describe, expect, test } from 'vitest';
import { concat, utf8, viewOf } from '../../../bytes/arrays';
import { countingSource, openWith } from '../../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, readExpectedList, sha256 } from '../../../testing/corpus';
import { noise, prose } from '../../../testing/random';
import { writeWith } from '../../../testing/writers';
import { arc } from '.';
import { DATA_OFFSET, ENTRY, Kind, PART_SIZE } from './layout';

const LARGE = concat([prose(2 * PART_SIZE), noise(PART_SIZE), prose(1000)]);
const FILES = [
  { path: 'tiny.txt', bytes: utf8('tiny') },
  { path: 'maps/large.map', bytes: LARGE },
  { path: 'empty', bytes: new Uint8Array(0) },
];

const write = (game: string) => writeWith(`arc-${game}`, FILES);

function changeRow(bytes, row: number, changes) {
  const at = bytes.length - (FILES.length - row) * ENTRY.size;
  bytes.set(ENTRY.write({ ...ENTRY.read(bytes, at), ...changes }), at);
  return openWith(arc, bytes, 'test.arc');
}

test.each(['grim-dawn', 'titan-quest'])('%s: a read decodes only the parts it needs', async (game) => {
  const source = countingSource(await write(game));
  const { archive, open, read } = await openWith(arc, source, 'test.arc');
  expect(archive.game).toBe(game);
  for (const [entry, { bytes }] of FILES.entries()) expect(sha256(await read(entry))).toBe(sha256(bytes));

  const content = await open(1);
  source.bytesRead = 0;
  expect(await content.read(3 * PART_SIZE + 990, 50)).toEqual(LARGE.subarray(-10));
  expect(source.bytesRead).toBeLessThan(1000);
  expect(await content.read(PART_SIZE - 5, 10)).toEqual(LARGE.subarray(PART_SIZE - 5, PART_SIZE + 5));
  expect(await content.read(LARGE.length + 5, 10)).toHaveLength(0);
});

test('deleted rows are no entries', async () => {
  const { paths, read } = await changeRow(await write('grim-dawn'), 0, { kind: Kind.deleted });
  expect(paths()).toEqual(['maps/large.map', 'empty']);
  expect(sha256(await read(0))).toBe(sha256(LARGE));
});

test('a stored entry needs no parts', async () => {
  const { read } = await changeRow(await write('grim-dawn'), 0, { kind: Kind.stored, partCount: 0 });
  expect(await read(0)).toEqual(utf8('tiny'));
});

test.each([
  [{ checksum: 5 }, 'the archive records 00000005'],
  [{ originalLength: 9 }, 'parts hold 4 bytes, not the stated 9'],
  [{ firstPart: 5 }, 'needs parts 5 to 5, but there are 5'],
  [{ kind: 2 }, 'of kind 2'],
])('a row with %j fails alone', async (changes, message) => {
  const { read } = await changeRow(await write('grim-dawn'), 0, changes);
  await expect(read(0)).rejects.toThrow(message);
  expect(await read(1)).toHaveLength(LARGE.length);
});

test('a name outside the name table gets a placeholder', async () => {
  const { paths, archive } = await changeRow(await write('grim-dawn'), 1, { nameOffset: 1000 });
  expect(paths()).toEqual(['tiny.txt', 'unnamed/1', 'empty']);
  expect(archive.warnings).toHaveLength(1);
});

test('a damaged part is named, and the others stay readable', async () => {
  const bytes = await write('grim-dawn');
  viewOf(bytes).setUint32(DATA_OFFSET + 4, 0);
  const content = await (await openWith(arc, bytes, 'test.arc')).open(1);
  await expect(content.read(0, 10)).rejects.toThrow('part 1: the LZ4 block is damaged');
  expect(await content.read(PART_SIZE, 10)).toEqual(LARGE.subarray(PART_SIZE, PART_SIZE + 10));
});

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusArchives('arz').filter((name) => name.endsWith('.arc')))('%s', async (name) => {
    const { archive, paths, read } = await openWith(arc, corpusBytes(name), name);
    const found = [];
    for (const [entry, path] of paths().entries()) {
      found.push({ path, size: archive.entries.sizes[entry], hash: sha256(await read(entry)) });
    }
    expect(found).toEqual(readExpectedList(`${name}.expected.tsv`));
  });
});
