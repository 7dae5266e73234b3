import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { rootOf } from '../tree/folders';
import { contentsOf } from './contents';
import { partsOf } from './sizes';

const bytes = (count: number) => 'x'.repeat(count);

test('files are counted by kind and extension, in any case, and a shadowed copy is not', async () => {
  const { catalog } = await drop({
    'data.grf': await archiveOf('grf-200', {
      'data/a.BMP': bytes(5),
      'data/b.bmp': bytes(7),
      'data/c.tga': bytes(1),
      'data/v1.2/readme': bytes(3),
    }),
    'patch.gpf': await archiveOf('grf-200', { 'data/b.bmp': bytes(7) }),
  });
  expect((await contentsOf(catalog, catalog.files, UNWATCHED)).kinds).toEqual([
    {
      name: 'picture',
      count: 3,
      size: 13,
      extensions: [
        { name: 'bmp', count: 2, size: 12 },
        { name: 'tga', count: 1, size: 1 },
      ],
    },
    { name: 'unknown', count: 1, size: 3, extensions: [{ name: '', count: 1, size: 3 }] },
  ]);
});

test('records are counted by class', async () => {
  const records = ['Pet', 'Monster', 'Monster'].map((name, index) => ({
    path: `records/${index}.dbr`,
    fields: [text('Class', name)],
  }));
  const { catalog } = await drop({ 'a.arz': await writeArz(records) });
  const { classes } = await contentsOf(catalog, catalog.files, UNWATCHED);
  expect(classes.map(({ name, count }) => [name, count])).toEqual([
    ['Monster', 2],
    ['Pet', 1],
  ]);
});

test('the largest parts of a folder are named, and the rest makes up its size', async () => {
  const sounds = Array.from({ length: 300 }, (_, index) => [`wav/${index}.wav`, bytes(1 + ((index * 7) % 300))]);
  const files = { ...Object.fromEntries(sounds), 'map.bmp': bytes(900), 'empty.txt': '' };
  const { catalog } = await drop({ 'data.grf': await archiveOf('grf-200', files) });
  const [wav, map, ...others] = await partsOf(catalog, rootOf(catalog), UNWATCHED);
  expect([wav, map, others]).toMatchObject([
    { folder: 'wav/', kind: 'sound', size: 45_150, fileCount: 300 },
    { name: 'map.bmp', kind: 'picture', size: 900 },
    [],
  ]);
  const largest = Array.from({ length: 24 }, (_, index) => 300 - index);
  expect(wav.parts?.map(({ size }) => size)).toEqual([...largest, (276 * 277) / 2]);
  expect(wav.parts?.at(-1)?.fileCount).toBe(276);
});
