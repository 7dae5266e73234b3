import { encode as encodePng } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { concat, utf8, viewOf } from '../../bytes/arrays';
import { palFile, starCraftTblFile } from '../../testing/asset-files';
import { contextOf, decodeAs, firstBitmap, formatOf, rowsOfPixels } from '../../testing/assets';
import * as make from '../../testing/blizzard-sprites';
import { boxAround, composeFrame } from '../../workspace/convert/compose';
import { convertFile } from '../../workspace/convert/convert-file';
import { convertForExport } from '../../workspace/convert/for-export';
import { toGameFormat } from '../../workspace/convert/to-game-format';
import { readDc6 } from './dc6/read';

const dot = (index: number, more = {}) => ({ width: 1, height: 1, codes: [1, index, 0x80], ...more });
const DOT = make.dc6File([[dot(1)]]);
const paletteAt = (name: string) => `data/global/palette/${name}/pal.dat`;
const UNITS = { [paletteAt('units')]: make.PAL_DAT };
const colourOf = async (bytes, surroundings) => rowsOfPixels(await firstBitmap(bytes, surroundings))[0];
/** In the test palettes a pixel's red is its index. */
const indexesOf = ({ rgba }) => [...rgba].filter((_, at) => at % 4 === 0);

describe("Diablo II's palette", () => {
  const NAMES = ['units', 'act3', 'act5', 'sky', 'loading', 'fechar'];
  const siblings = Object.fromEntries(
    NAMES.map((name, index) => [`mod/${paletteAt(name)}`, new Uint8Array(768).fill(index)]),
  );
  test.each([
    ['items/a', 'units'],
    ['Tiles/ACT3/town/a', 'act3'],
    ['tiles/expansion/a', 'act5'],
    ['ui/panel/a', 'sky'],
    ['ui/loading/a', 'loading'],
    ['ui/frontend/amazon/a', 'fechar'],
  ])('for %s is %s', async (path, name) => {
    const { shape, warnings } = await decodeAs('picture', DOT, { path: `mod/data/global/${path}.dc6`, siblings });
    expect([shape.frames[0][0].rgba[0], warnings]).toEqual([NAMES.indexOf(name), []]);
  });

  test('is found below another folder than the sprite', async () => {
    expect(await colourOf(DOT, { path: 'ui/panel/a.dc6', siblings })).toBe('030303ff');
  });

  test('is that of the units, with a warning, where the right one is not open', async () => {
    const { shape, warnings } = await decodeAs('picture', DOT, {
      path: 'data/global/tiles/expansion/a.dc6',
      siblings: UNITS,
    });
    expect(rowsOfPixels(shape.frames[0][0])).toEqual(['0100feff']);
    expect(warnings).toEqual([expect.stringMatching(/approximate.*act5\/pal\.dat.*d2exp\.mpq/)]);
  });

  test.each([
    ['x/own.dat', make.PAL_DAT],
    ['x/own.pal', make.BARE_PAL],
    ['x/own.wpe', palFile([1, 0, 254])],
    ['x/own.pcx', concat([Uint8Array.of(12), make.BARE_PAL])],
    ['x/jasc.pal', utf8('JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n1 0 254\r\n')],
  ])('can be set to %s', async (palette, bytes) => {
    expect(await colourOf(DOT, { siblings: { [palette]: bytes }, settings: { palette } })).toBe('0100feff');
  });

  test('cannot be set to a missing file, or one of another kind', async () => {
    const settings = { palette: 'a.bin' };
    await expect(firstBitmap(DOT, { settings })).rejects.toThrow('a.bin is not among the open files');
    await expect(firstBitmap(DOT, { settings, siblings: { 'a.bin': new Uint8Array(2000) } })).rejects.toThrow(
      'no palette',
    );
  });

  test('is shown with its colours in the right order', async () => {
    expect(await colourOf(make.PAL_DAT, { path: 'pal.dat' })).toMatch(/^0000ffff 0100feff/);
  });
});

describe('directions', () => {
  test.each([
    [4, [0, 1, 2, 3], 'South-west'],
    [8, [4, 0, 5, 1, 6, 2, 7, 3], 'South'],
    [16, [4, 8, 0, 9, 5, 10, 1, 11, 6, 12, 2, 13, 7, 14, 3, 15], 'South'],
  ])('of a file with %i run clockwise', async (count, order, first) => {
    const file = make.dc6File(Array.from({ length: count }, (_, index) => [dot(index)]));
    const { images, actions } = (await decodeAs('animation', file, { siblings: UNITS })).shape;
    expect(actions[0].clips.map(({ frames }) => images[frames[0].layers[0].image].rgba[0])).toEqual(order);
    expect(actions[0].clips[0].direction).toBe(first);
  });

  test('can be chosen in a conversion', async () => {
    const file = make.dc6File(Array.from({ length: 8 }, (_, index) => [dot(index)]));
    const { bytes } = await convertFile(file, contextOf({ siblings: UNITS }), 'png', { direction: 2 });
    expect(indexesOf(await firstBitmap(bytes))).toEqual([5]);
  });
});

test('an export converts an animation to its sheet, and reports approximate colours', async () => {
  const { format, bytes, warnings } = await convertForExport(
    make.dccFile([
      [1, 2],
      [3, 4],
    ]),
    contextOf({ path: 'a.dcc' }),
  );
  expect([format, warnings]).toEqual(['png', [expect.stringMatching(/approximate.*d2data\.mpq/)]]);
  expect(await firstBitmap(bytes)).toMatchObject({ width: 2, height: 2 });
});

describe('a COF', () => {
  const path = 'xx/cof/xxnuhth.cof';
  const helmet = { 'xx/hd/xxhdcapnuhth.dc6': make.dc6File([[dot(7, { y: 1 })]]) };
  async function drawn(file, more = {}, settings = {}) {
    const siblings = { ...UNITS, ...make.COF_SPRITES, ...more };
    const { shape, warnings } = await decodeAs('animation', file, { path, siblings, settings });
    const frames = shape.actions[0].clips.map(({ frames }) => frames[0]);
    const box = boxAround(shape.images, frames);
    return [...frames.map((frame) => indexesOf(composeFrame(shape.images, frame, box))), ...warnings];
  }
  const BOTH_WAYS = make.cofFile(
    [0, 1],
    [
      [1, 0],
      [0, 1],
    ],
  );

  test("draws its layers in each direction's order", async () => {
    expect(await drawn(BOTH_WAYS, helmet)).toEqual([
      [9, 1],
      [2, 1],
    ]);
  });

  test('lets each layer wear another outfit, or none', async () => {
    expect((await drawn(BOTH_WAYS, helmet, { hd: 'cap' }))[0]).toEqual([7, 1]);
    expect((await drawn(BOTH_WAYS, helmet, { hd: 'none' }))[0]).toEqual([2, 1]);
  });

  test('blends a translucent layer', async () => {
    expect(await drawn(make.cofFile([0, 1], [[1, 0]], [0]))).toEqual([[6, 1]]);
  });

  test('leaves out a missing and a damaged layer, and says so', async () => {
    expect(await drawn(make.cofFile([0, 1, 2], [[1, 0, 2]]), { 'xx/hd/xxhdlitnuhth.dc6': DOT.slice(0, 62) })).toEqual([
      [2, 1],
      expect.stringContaining('xxlglitnuhth.dcc'),
      expect.stringContaining('xxhdlitnuhth.dc6'),
    ]);
  });

  test('names its sprites as its needs', async () => {
    const needs = await formatOf(BOTH_WAYS).references(BOTH_WAYS, contextOf({ path, siblings: helmet }));
    expect(needs.map((need) => need.path)).toEqual(['xx/hd/xxhdcapnuhth.dc6', 'xx/tr/xxtrlitnuhth.dcc']);
  });
});

describe('a GRP', () => {
  const tileset = { 'tileset/badlands.wpe': make.BARE_PAL };
  const unit = make.grpFile(1, Array(18).fill([1, 8]));

  test("has the player's colours", async () => {
    const surroundings = { path: 'unit/a.grp', siblings: tileset };
    expect(indexesOf(await firstBitmap(unit, surroundings))).toEqual([111]);
    expect(indexesOf(await firstBitmap(unit, { ...surroundings, settings: { player: 'blue' } }))).toEqual([165]);
  });

  test('turns, or is a shadow, as images.dat says', async () => {
    const table = new Uint8Array(37_962);
    table.set(make.u32s(1, 2).finish());
    table[3996] = 1;
    table[7992 + 1] = 10;
    const siblings = {
      ...tileset,
      'arr/images.dat': table,
      'arr/images.tbl': starCraftTblFile(['zerg\\A.grp', 'zerg\\shadow.grp']),
    };
    const [body, shadow] = await Promise.all(
      ['a', 'shadow'].map(
        async (name) => (await decodeAs('animation', unit, { path: `unit/zerg/${name}.grp`, siblings })).shape,
      ),
    );
    expect([body, shadow].map(({ actions: [{ clips }] }) => [clips.length, clips[0].frames.length])).toEqual([
      [32, 2],
      [1, 18],
    ]);
    expect(rowsOfPixels(shadow.images[0])).toEqual(['00000080']);
  });
});

describe('a CEL', () => {
  const siblings = { 'levels/towndata/town.pal': make.BARE_PAL };

  test('has the width that the user gives', async () => {
    const file = make.celFile([[4, 1, 2, 3, 4]]);
    expect(await firstBitmap(file, { siblings })).toMatchObject({ width: 4, height: 1 });
    expect(indexesOf(await firstBitmap(file, { siblings, settings: { width: '2' } }))).toEqual([3, 4, 1, 2]);
  });

  test("takes a palette of its own name, then its level's, then the town's", async () => {
    const all = { ...siblings, 'levels/l1data/l1_1.pal': palFile([20]), 'gendata/cut.pal': palFile([40]) };
    const redAt = async (path: string, files) =>
      (await firstBitmap(make.celFile([[1, 1]]), { path, siblings: files })).rgba[0];
    expect(
      await Promise.all(['gendata/cut.cel', 'levels/l1data/l1s.cel', 'data/a.cel'].map((path) => redAt(path, all))),
    ).toEqual([40, 20, 1]);
  });

  test('of level tiles has triangles against either edge', async () => {
    const rows = Array.from({ length: 31 }, (_, row) => Array(2 * Math.min(row + 1, 31 - row)).fill(7));
    const padding = (row: number) => (row % 2 ? [] : [0, 0]);
    const file = make.celFile([
      rows.flatMap((pixels, row) => [...padding(row), ...pixels]),
      rows.flatMap((pixels, row) => [...pixels, ...padding(row)]),
    ]);
    const { frames } = (await decodeAs('picture', file, { path: 'levels/l1data/l1.cel', siblings })).shape;
    const bottomRows = frames.map(([bitmap]) => indexesOf(bitmap).slice(-32).join(''));
    expect(bottomRows).toEqual(['77'.padStart(32, '0'), '77'.padEnd(32, '0')]);
  });
});

describe('a PNG as a DC6', () => {
  const pngOf = (width: number, height: number, data: ArrayLike<number>) =>
    new Uint8Array(encodePng({ width, height, data: Uint8Array.from(data) }));
  const convert = (png, target = {}, siblings: object = UNITS) =>
    toGameFormat(png, contextOf({ path: 'a.png', siblings: { ...siblings } }), {
      path: 'a.dc6',
      settings: {},
      ...target,
    });
  const [CLEAR, ONE, TWO] = [
    [9, 9, 9, 0],
    [1, 0, 254, 255],
    [2, 0, 253, 255],
  ];

  test('has the bytes that the game expects', async () => {
    const { bytes, warnings } = await convert(pngOf(3, 2, [CLEAR, ONE, CLEAR, TWO, ONE, CLEAR].flat()));
    const filler = [0xee, 0xee, 0xee];
    const expected = make
      .u32s(6, 1, 0, 0xeeeeeeee, 1, 1, 28, 0, 3, 2, 0, 0, 0, 71, 8)
      .bytes([2, 2, 1, 0x80, 0x81, 1, 1, 0x80, ...filler]);
    expect([bytes, warnings]).toEqual([expected.finish(), []]);
  });

  test("takes the nearest colour that is not the scenery's, and says so", async () => {
    const { bytes, warnings } = await convert(pngOf(1, 1, [230, 9, 25, 200]));
    expect(indexesOf(await firstBitmap(bytes, { siblings: UNITS }))).toEqual([224]);
    expect(warnings).toEqual([expect.stringContaining('nearest'), expect.stringContaining('partial transparency')]);
  });

  test('is cut into pieces if it is large', async () => {
    const data = Uint8Array.from({ length: 300 * 260 * 4 }, (_, at) => ((at >> 2) % 7 ? ONE : TWO)[at % 4]);
    const { bytes } = await convert(pngOf(300, 260, data));
    expect(viewOf(bytes).getUint32(20, true)).toBe(4);
    expect(Buffer.from((await firstBitmap(bytes, { siblings: UNITS })).rgba).equals(data)).toBe(true);
  });

  test('replaces one frame, and keeps its place and the other frames', async () => {
    const replaced = make.dc6File([[dot(5, { x: -3, y: 4 })], [dot(6, { x: 7, y: -8 })]]);
    await expect(convert(pngOf(1, 1, ONE), { replaced })).rejects.toThrow('it has 2 frames');
    const { bytes } = await convert(pngOf(1, 2, [...ONE, ...TWO]), { replaced, settings: { frame: '1' } });
    expect(readDc6(bytes).map(([{ left, top, pixels }]) => [left, top, ...new Uint8Array(pixels)])).toEqual([
      [-3, 3, 5],
      [7, -10, 1, 2],
    ]);
  });

  test('is refused without the palette', async () => {
    await expect(convert(pngOf(1, 1, ONE), {}, {})).rejects.toThrow(/units\/pal\.dat.*d2data\.mpq/);
  });
});
