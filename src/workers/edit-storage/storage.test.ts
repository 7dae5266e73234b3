import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { memorySource } from '../../bytes/source';
import { UNWATCHED } from '../../model/job';
import { archiveOf, drop } from '../../testing/workspace';
import { BLOB_HOST } from '../../workspace/host';
import { emptyLayer } from '../../workspace/open/empty-layer';
import type { EntryEdit } from '../../workspace/stack/entry-edit';
import { digestOf, hasFingerprintV1 } from './identity';
import { decodePage, encodePage, splitIntoPages } from './pages';

test('files that differ in one byte, wherever it lies, have different digests', async () => {
  const size = 3 * MiB + 5;
  const places = [0, MiB - 1, MiB, size >> 1, 2 * MiB, size - 1];
  const files = places.map((place) => new Uint8Array(size).fill(1, place, place + 1));
  const digests = await Promise.all([new Uint8Array(size), ...files].map((file) => digestOf(memorySource(file))));
  expect(new Set(digests).size).toBe(places.length + 1);
});

test('20,000 files are stored as a few values, and a large one apart from them', async () => {
  const edits = Array.from({ length: 20_000 }, (_, index): [number, EntryEdit] => [
    index + 1,
    { name: utf8(`${index}.txt`), content: index === 7 ? new Blob([new Uint8Array(5 * MiB)]) : utf8(`${index}`) },
  ]);
  const pages = splitIntoPages(edits);
  expect(pages.map(({ size }) => size).slice(0, 2)).toEqual([7, 1]);
  expect(pages).toHaveLength(4);

  const [{ original }] = (await drop({ 'a.grf': await archiveOf('grf-200', { a: 'A' }) })).stack.layers;
  const rows = await decodePage(structuredClone(encodePage(pages[3], original, () => 0)));
  expect(rows.at(-1)).toMatchObject({ entry: 20_000, edit: { name: utf8('19999.txt'), content: utf8('19999') } });
});

test("version 1's edits to a new MPQ are offered for a new one of that kind", async () => {
  const layer = await emptyLayer('new.mpq', 'warcraft3', BLOB_HOST, UNWATCHED);
  // Added entries were numbered on from these two.
  expect(layer.original.entries.count).toBe(2);
  expect(await hasFingerprintV1(layer, '216 2 digest', BLOB_HOST)).toBe(true);
  expect(await hasFingerprintV1(layer, '112 1 digest', BLOB_HOST)).toBe(false);
});
