import { describe, expect, test } from 'vitest';
import { formatNamedBy } from '../../archives';
import { concat, utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
import { openWith } from '../../testing/archives';
import { contextOf, decodeAs, formatOf } from '../../testing/assets';
import { CORPUS, corpusBytes, sha256 } from '../../testing/corpus';
import { boxAround, composeFrame, composeSheet } from '../../workspace/convert/compose';
import { readCel } from './cel/decode';
import { readDc6 } from './dc6/read';
import { readDcc } from './dcc/read';
import { readTiles } from './dt1/decode';
import { readGrp } from './grp/read';

const loose = (path: string) => corpusBytes(`mpq/loose/${path}`);
const filesAt = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, loose(path)]));
const EXPECTED = CORPUS
  ? `${Buffer.from(loose('sprites.expected.tsv'))}`
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'))
  : [];

const READERS = {
  dc6: readDc6,
  dcc: readDcc,
  dt1: (bytes) => [readTiles(bytes)],
  grp: (bytes) => [readGrp(bytes)],
  cel: (bytes) => readCel(bytes, 'cel', contextOf()).lists,
  cl2: (bytes) => readCel(bytes, 'cl2', contextOf()).lists,
};

const archives = new Map<string, ReturnType<typeof openWith>>();

async function sampleAt(file: string) {
  const [name, path] = file.split('!');
  if (!path) return { path: name, bytes: loose(name) };
  const { archive, paths, read } = await archives.getOrInsertComputed(name, () =>
    openWith(formatNamedBy(name), corpusBytes(`mpq/${name}`), name),
  );
  archive.names.recovery.offer(packByteStrings(1, () => utf8(path)));
  return { path, bytes: await read(paths().findIndex((other) => other.toLowerCase() === path)) };
}

function sumsOf(bitmaps: { rgba: Uint8Array }[]) {
  const sums = [0, 0, 0];
  for (const { rgba } of bitmaps) for (let at = 0; at < rgba.length; at++) if (at % 4 < 3) sums[at % 4] += rgba[at];
  return sums.join();
}

describe.skipIf(!CORPUS)('real sprites', () => {
  test.each(EXPECTED)(
    '%s',
    async (file, directionCount, frameCount, first, pixelCount, opaque, hash, sums, palette) => {
      const { path, bytes } = await sampleAt(file);
      const id = path.slice(-3);
      expect(formatOf(bytes)?.id).toBe(id);
      const directions = READERS[id](bytes).map((frames) => [...frames]);
      const frames = directions.flat();
      const pixels = concat(frames.map(({ pixels }) => new Uint8Array(pixels)));
      const opaqueCount = frames.reduce((sum, { pixels }) => pixels.reduce((sum, pixel) => sum + (pixel >> 8), sum), 0);
      expect([directions.length, frames.length, pixels.length, opaqueCount].join()).toBe(
        [directionCount, frameCount, pixelCount, opaque].join(),
      );
      expect(sha256(pixels)).toBe(hash);
      const [{ width, height, left, top }] = frames;
      const [size, place] = first.split('@');
      expect(`${width}x${height}`).toBe(size);
      // The table counts the other formats from a corner, and not from the unit's position.
      if (id.startsWith('d')) expect(`${left},${top}`).toBe(place);
      if (palette === '-') return;

      // The palette is found by the game's rule, among others.
      const inGame = file.includes('!') ? palette.replace(/^[^/]+\//, '') : palette;
      const siblings = { ...filesAt('diablo2/data/global/palette/act1/pal.dat'), [inGame]: loose(palette) };
      const { shape, warnings } = await decodeAs('picture', bytes, { path, siblings });
      expect([sumsOf(shape.frames.flat()), warnings]).toEqual([sums, []]);
    },
  );

  const MONSTER = 'diablo2/data/global/monsters/1F';
  const UNITS = 'diablo2/data/global/palette/units/pal.dat';
  const TORSO = `${MONSTER}/tr/1Ftrlita2hth.dcc`;

  test("a COF's sheet has the pixels of its layers, and an empty layer far away does not widen it", async () => {
    const path = `${MONSTER}/cof/1Fa2hth.cof`;
    const siblings = filesAt(UNITS, TORSO, `${MONSTER}/s1/1Fs1lita2hth.dcc`);
    const { shape, warnings } = await decodeAs('animation', loose(path), { path, siblings });
    const {
      images,
      actions: [{ clips }],
    } = shape;
    expect([warnings, clips.map(({ frames }) => frames.length)]).toEqual([[], Array(8).fill(17)]);
    expect(sumsOf([composeSheet(images, clips)])).toBe(EXPECTED.find(([file]) => file === TORSO)[7]);
    expect(boxAround(images, clips[0].frames).width).toBeLessThan(200);
  });

  test('a COF without its sprites names them', async () => {
    const path = 'diablo2/NEWL1HT.cof';
    await expect(decodeAs('animation', loose(path), { path })).rejects.toThrow(
      /netrlitwlhth\.dcc, neralitwl1ht\.dcc.*not open/,
    );
    expect((await decodeAs('table', loose(path), { path })).shape.rowCount).toBe(9);
  });

  test("a GRP's west is the mirror image of its east", async () => {
    const { images, actions } = (await decodeAs('animation', loose('starcraft/unit/sample.grp'))).shape;
    const [west, east] = ['West', 'East'].map((name) => {
      const [frame] = actions[0].clips.find(({ direction }) => direction === name).frames;
      const box = boxAround(images, [frame]);
      return { ...box, pixels: new Int32Array(composeFrame(images, frame, box).rgba.buffer) };
    });
    expect(west.left).toBe(-east.left - east.width);
    expect(west.pixels.slice(5 * west.width, 6 * west.width).reverse()).toEqual(
      east.pixels.slice(5 * east.width, 6 * east.width),
    );
  });

  test('the pieces of a screen are joined', async () => {
    const { bytes } = await sampleAt('d2-patch-no-listfile.mpq!data/global/ui/bigmenu/waitingroombkgd.dc6');
    expect((await decodeAs('picture', bytes)).shape.frames).toMatchObject([[{ width: 800, height: 600 }]]);
    expect((await decodeAs('picture', bytes, { settings: { pieces: 'apart' } })).shape.frames).toHaveLength(12);
  });

  test.each([
    [TORSO, UNITS, 'd2data.mpq'],
    ['starcraft/unit/sample.grp', 'starcraft/tileset/badlands.wpe', 'StarDat.mpq'],
    ['diablo/monsters/zombie/zombiew.cl2', 'diablo/default.pal', 'DIABDAT.MPQ'],
  ])('without its palette %s is nearly right, and says where the true colours are', async (path, palette, archive) => {
    const [approximate, right] = await Promise.all(
      [{}, filesAt(palette)].map((siblings) => decodeAs('picture', loose(path), { path, siblings, thumbnailSize: 64 })),
    );
    expect(approximate.warnings).toEqual([expect.stringMatching(`approximate.*${archive}`)]);
    const [ours, theirs] = [approximate, right].map(({ shape }) => shape.frames[0][0].rgba);
    const opaque = theirs.filter((value, at) => at % 4 === 3 && value).length;
    expect(ours.reduce((sum, value, at) => sum + Math.abs(value - theirs[at]), 0) / opaque / 3).toBeLessThan(25);
  });
});
