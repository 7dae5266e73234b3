import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { actFile, bmpFile, palFile, sprFile, texFile } from '../../testing/asset-files';
import { contextOf, decodeAs, firstBitmap, rowsOfPixels } from '../../testing/assets';
import { drop, pathsOf } from '../../testing/workspace';
import { readZip } from '../../testing/zip';
import { exportFiles } from '../export/export-files';
import { planExport } from '../export/plan';
import { zipTarget } from '../export/zip-target';
import { convertFile } from './convert-file';
import { galleryFiles, makeThumbnails } from './gallery';
import { toPng } from './png';
import { shrink } from './thumbnails';

const red = bmpFile(1, 1, 24, [0, 0, 255, 0]);
const sprite = sprFile(
  [
    [1, 1, [1]],
    [1, 1, [2]],
  ],
  [],
  palFile([255, 0, 0], [0, 0, 255]),
);
const text = (bytes) => Buffer.from(bytes).toString();
const inFolder = (files) =>
  drop(Object.fromEntries(Object.entries(files).map(([path, content]) => [`all/${path}`, content])));

test('an export converts pictures and tables, and loses nothing', async () => {
  const taken = toPng({ width: 1, height: 1, rgba: Uint8Array.of(1, 2, 3, 4) });
  const cut = texFile([{ width: 2, height: 2, data: [] }]);
  const files = {
    'a.bmp': red,
    'a.png': taken,
    nameless: red,
    'b.spr': sprite,
    'cut.tex': cut,
    'names.txt': '1#=sum#\n2#b#\n',
    'notes.txt': 'Prose.',
  };
  const { catalog, workspace } = await inFolder(files);
  const pieces = [];
  const target = zipTarget(workspace.pool, async (piece) => void pieces.push(piece));
  const { written } = await exportFiles(
    await planExport(catalog, [...catalog.files], 'anywhere', UNWATCHED, { convert: true }),
    target,
    workspace.pool,
    UNWATCHED,
  );

  const zip = await readZip(concat(pieces));
  const saved = (name) => new Uint8Array(zip.get(`all/${name}`));
  expect([written, zip.size]).toEqual([7, 8]);
  expect(rowsOfPixels(await firstBitmap(saved('a.bmp.png')))).toEqual(['ff0000ff']);
  expect(saved('nameless.png')).toEqual(saved('a.bmp.png'));
  expect(rowsOfPixels(await firstBitmap(saved('b.png')))).toEqual(['ff0000ff 0000ffff']);
  expect(text(saved('names.csv'))).toBe('\ufeffcolumn1,column2\r\n1,"\'=sum"\r\n2,b\r\n');
  expect([saved('a.png'), saved('cut.tex'), saved('notes.txt')]).toEqual([taken, cut, utf8('Prose.')]);
  expect(text(zip.get('rummage-report.txt'))).toMatch(/a\.bmp: saved as all\/a\.bmp\.png.*cut\.tex: saved as it is/s);
});

describe('one file', () => {
  const clips = Array.from({ length: 16 }, (_, clip) => [[{ image: Number(clip === 10) }], [{}]]);
  const context = contextOf({ path: 'a.act', siblings: { 'a.spr': sprite } });

  test('a GIF is the chosen clip', async () => {
    const { bytes } = await convertFile(actFile(clips), context, 'gif', { action: 1, direction: 2 });
    expect((await decodeAs('picture', bytes)).shape.frames.flat().flatMap(rowsOfPixels)).toEqual([
      '0000ffff',
      'ff0000ff',
    ]);
    await expect(convertFile(actFile(clips), context, 'gif', { action: 2 })).rejects.toThrow('the animation has 2');
  });

  test.each([{ x: 2 ** 20 }, { y: 2 ** 20 }])('a layer that has strayed to %j is refused', async (stray) => {
    await expect(convertFile(actFile([[[{}, stray]]]), context, 'png', {})).rejects.toThrow('a side of a frame');
  });

  test('a sheet that would be too large has one direction, and says so', async () => {
    const wide = Array.from({ length: 8 }, (_, direction) => [[{}, { x: direction && 4000, y: direction && 4000 }]]);
    const { bytes, warnings } = await convertFile(actFile(wide), context, 'png', {});
    expect(rowsOfPixels(await firstBitmap(bytes))).toEqual(['ff0000ff']);
    expect(warnings[0]).toContain('only the first');
  });

  test('a record is one row', async () => {
    const { bytes } = await convertFile(utf8('templateName,a.tpl,\nlevels,1;2,\n'), contextOf(), 'json', {});
    expect(JSON.parse(text(bytes))).toEqual([{ templateName: 'a.tpl', levels: [1, 2] }]);
  });

  test('an output that does not suit it names those that do', async () => {
    await expect(convertFile(red, contextOf(), 'csv', {})).rejects.toThrow('Use .png or .gif');
  });

  test('a setting that it lacks is pointed out', async () => {
    expect((await convertFile(red, contextOf({ settings: { width: '2' } }), 'png', {})).warnings).toEqual([
      'it has no setting named width',
    ]);
  });
});

test('a gallery has the pictures in and below a folder, and each thumbnail fails alone', async () => {
  const { catalog, workspace } = await inFolder({
    'in/a.bmp': red,
    '10.bmp': red,
    '9.tex': 'TEX\x02\0',
    'x.txt': 'Prose.',
  });
  expect(pathsOf(catalog, await galleryFiles(catalog, { folder: '' }, false))).toEqual([
    'all/9.tex',
    'all/10.bmp',
    'all/in/a.bmp',
  ]);
  const thumbnails = await makeThumbnails(
    catalog,
    await galleryFiles(catalog, { folder: 'all/' }, true),
    workspace.pool,
    UNWATCHED,
  );
  expect(thumbnails.map(({ bitmap, failure }) => failure?.kind ?? bitmap?.width)).toEqual(['damaged', 1, undefined, 1]);
});

test('a thumbnail does not show the colour of transparent pixels', () => {
  expect(rowsOfPixels(shrink({ width: 2, height: 1, rgba: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 0) }, 1))).toEqual([
    'ff00007f',
  ]);
});
