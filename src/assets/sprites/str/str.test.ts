import { describe, expect, test } from 'vitest';
import { decodeAs, firstBitmap, rowsOfPixels } from '../../../testing/assets';
import { CORPUS, corpusBytes } from '../../../testing/corpus';
import { strFile } from '../../../testing/effects';
import { drop, readFile } from '../../../testing/workspace';
import { toPng } from '../../../workspace/convert/png';
import { contextOfFile } from '../../../workspace/decode/decode';
import { BLOB_HOST } from '../../../workspace/host';
import { decodeStr } from './decode';
import { layerAt } from './playback';
import { readEffect, referencesOfStr, textureNamesOf } from './read';

const PIXELS = [200, 0, 0, 255, 0, 100, 0, 255, 0, 0, 0, 255, 250, 250, 250, 255];
const siblings = { 'data/texture/effect/t.png': toPng({ width: 2, height: 2, rgba: Uint8Array.from(PIXELS) }) };

test.each([
  ['over', { blend: [5, 6] }, ['c80000ff 006400ff', '101014ff fafafaff']],
  ['added at a fifth', { blend: [5, 7], colour: [255, 255, 255, 51] }, ['381014ff 102414ff', '101014ff 424246ff']],
])('a layer is drawn %s, without its black pixels', async (_, key, rows) => {
  expect(rowsOfPixels(await firstBitmap(strFile('t.png', key), { path: 'x/a.str', siblings }))).toEqual(rows);
});

test('a missing texture is named', async () => {
  expect((await decodeAs('picture', strFile('gone.bmp'))).warnings).toEqual([expect.stringContaining('gone.bmp')]);
});

function rowsOf(name: string) {
  const [head, ...lines] = Buffer.from(corpusBytes(`grf/world/expected/${name}.tsv`))
    .toString()
    .trimEnd()
    .split('\n');
  return lines.map((line) => Object.fromEntries(line.split('\t').map((cell, at) => [head.split('\t')[at], cell])));
}

describe.each(CORPUS ? rowsOf('effects') : [])('$path', ({ archive, path, ...counts }) => {
  test('has the expected counts, frames and needs, and is drawn', async () => {
    const { catalog } = await drop({ 'a.grf': corpusBytes(`grf/world/${archive}`) });
    const bytes = await readFile(catalog, catalog.find(path));
    const effect = readEffect(bytes);
    const { framesPerSecond, lastFrame, layers } = effect;
    const found = [
      framesPerSecond,
      lastFrame,
      layers.length,
      layers.flatMap(({ keys }) => keys).length,
      textureNamesOf(effect).length,
    ];
    expect(found).toEqual(Object.values(counts).map(Number));

    const near = (text: string) => text.split(' ').map((value) => expect.closeTo(Number(value), 1));
    for (const [frame, rows] of Map.groupBy(
      rowsOf('effect-frames').filter((row) => row.path === path),
      (row) => Number(row.frame),
    )) {
      const shown = layers.flatMap((stored, index) => {
        const layer = layerAt(stored, frame);
        return layer
          ? [
              [
                index,
                stored.textures[layer.texture].toLowerCase(),
                layer.position,
                [(layer.angle * 360) / 1024],
                layer.colour,
                layer.corners,
                layer.blend,
              ],
            ]
          : [];
      });
      expect(shown).toEqual(
        rows.map((row) => [
          Number(row.layer),
          row.texture.toLowerCase(),
          ...[row.position, row.degrees, row.colour, row.corners, row.blend].map(near),
        ]),
      );
    }

    const context = contextOfFile(catalog, catalog.find(path), BLOB_HOST);
    const resolved = await Promise.all(referencesOfStr(bytes, path).map((reference) => context.resolve(reference)));
    const needs = rowsOf('dependencies')
      .map(Object.values)
      .filter(([, from, , , has]) => from === path && has === 'yes');
    expect(new Set(resolved.flatMap((other) => other?.toLowerCase() ?? []))).toEqual(
      new Set(needs.map((row) => row[3])),
    );
    const { shape, warnings } = await decodeStr(bytes, { ...context, thumbnailSize: 64 });
    expect([shape.frames.length, warnings.length > 0]).toEqual([1, resolved.includes(undefined)]);
  });
});
