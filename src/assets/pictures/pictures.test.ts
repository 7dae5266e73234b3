import { deflateSync } from 'node:zlib';
import { encode as encodePng } from 'fast-png';
import jpegJs from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { concat, viewOf } from '../../bytes/arrays';
import {
  blp1JpegFile,
  blp2File,
  bmpFile,
  ddsFile,
  flatJpegFile,
  gatFile,
  palFile,
  pcxFile,
  starting,
  texFile,
  tgaFile,
  words,
} from '../../testing/asset-files';
import { decodeAs, firstBitmap, rowsOfPixels } from '../../testing/assets';

const pixels = async (bytes, surroundings?) => rowsOfPixels(await firstBitmap(bytes, surroundings));
const framesOf = async (bytes, surroundings?) =>
  (await decodeAs('picture', bytes, surroundings)).shape.frames.map((levels) => levels.map(rowsOfPixels));
const RED_BLOCK = [0, 0xf8, 0, 0, 0, 0, 0, 0];

describe('TEX and DDS', () => {
  const large = [1, 2, 3, 4, 5, 6, 7, 8];
  const small = [9, 10, 11, 12];
  const levels = [[['03020104 07060508'], ['0b0a090c']]];

  test.each([false, true])('a TEX has its smallest level first (extra byte: %s)', async (extraByte) => {
    expect(
      await framesOf(texFile([{ width: 2, height: 1, mips: 2, data: [...small, ...large] }], 0, extraByte)),
    ).toEqual(levels);
  });

  test('a DDS has its largest level first, and a thumbnail takes one level', async () => {
    const file = ddsFile({ width: 2, height: 1, mips: 2, data: [...large, ...small] });
    expect(await framesOf(file)).toEqual(levels);
    expect(await framesOf(file, { thumbnailSize: 1 })).toEqual([[['0b0a090c']]]);
  });

  test('an animated TEX has a duration for each frame', async () => {
    const frame = { width: 1, height: 1, fourCc: 'DXT1', data: RED_BLOCK };
    const { shape } = await decodeAs('picture', texFile([frame, frame, frame], 20));
    expect(shape).toMatchObject({ storage: 'DXT1', durations: [50, 50, 50] });
    expect(rowsOfPixels(shape.frames[2][0])).toEqual(['ff0000ff']);
  });

  test.each([
    ['5-6-5', { bits: 16, masks: [0xf800, 0x7e0, 0x1f, 0], data: [0xe0, 0x07] }, '00ff00ff'],
    ['4-4-4-4', { bits: 16, flags: 0x41, masks: [0xf00, 0xf0, 0xf, 0xf000], data: [0x21, 0x83] }, '33221188'],
    ['luminance', { bits: 8, flags: 0x20000, masks: [0xff, 0, 0, 0], data: [0x40] }, '404040ff'],
    ['DX10', { fourCc: 'DX10', data: [28, ...Array(19).fill(0), 1, 2, 3, 4] }, '01020304'],
  ])('DDS pixels: %s', async (_, fields, expected) => {
    expect(await pixels(ddsFile({ width: 1, height: 1, ...fields }))).toEqual([expected]);
  });

  test("a cube map's faces are frames", async () => {
    const data = [1, 2, 3, 4, 5, 6].flatMap((face) => [face, 0, 0, 255]);
    expect((await framesOf(ddsFile({ width: 1, height: 1, shapeCaps: 0xfe00, data })))[5]).toEqual([['000006ff']]);
  });

  test('a missing small level is a warning', async () => {
    const { shape, warnings } = await decodeAs('picture', ddsFile({ width: 2, height: 1, mips: 2, data: large }));
    expect(shape.frames[0]).toHaveLength(1);
    expect(warnings?.[0]).toContain('mip levels from 1 on');
  });
});

describe('BLP', () => {
  test.each([
    [0, [], '030201ff 030201ff'],
    [1, [0b10], '03020100 030201ff'],
    [4, [0x81], '03020111 03020188'],
    [8, [7, 9], '03020107 03020109'],
    [9, [], '030201ff 030201ff'],
  ])('a palette with %i alpha bits', async (bits, alphas, expected) => {
    expect(await pixels(blp2File([1, bits, 0], 2, 1, [[1, 1, ...alphas]], palFile([1, 2, 3])))).toEqual([expected]);
  });

  test('BLP0 has its pixels in another file', async () => {
    const file = words(starting('BLP0'), 0, 0, 1, 1, 5, 0, 0).finish();
    expect(await pixels(file, { path: 'a.blp', siblings: { 'a.b00': flatJpegFile([1, 2, 3, 4]) } })).toEqual([
      '030201ff',
    ]);
    await expect(pixels(file, { path: 'a.blp' })).rejects.toThrow('are in a.b00');
  });

  test('DXT1 is transparent only with an alpha bit', async () => {
    const block = [0, 0, 0, 0, 3, 0, 0, 0];
    expect(await pixels(blp2File([2, 1, 0], 1, 1, [block]))).toEqual(['00000000']);
    expect(await pixels(blp2File([2, 0, 0], 1, 1, [block]))).toEqual(['000000ff']);
  });

  test.each([false, true])('JPEG planes are plain B, G, R, A (progressive: %s)', async (progressive) => {
    const stream = flatJpegFile([0x11, 0x80, 0xf3, 0x44], progressive);
    expect(await pixels(blp1JpegFile(stream, 8, 2, 1))).toEqual(['f3801144 f3801144']);
    expect(await pixels(blp1JpegFile(stream, 0, 1, 1))).toEqual(['f38011ff']);
  });
});

test('JPEG agrees with another decoder', async () => {
  const [width, height] = [37, 21];
  const data = Buffer.from(
    Array.from({ length: width * height * 4 }, (_, at) => 128 + 100 * Math.sin(at * at * 0.00001 + (at % 4))),
  );
  const file = new Uint8Array(jpegJs.encode({ width, height, data }, 85).data);
  const expected = jpegJs.decode(file).data;
  const { rgba } = await firstBitmap(file);
  expect(rgba).toHaveLength(expected.length);
  expect(Math.max(...rgba.map((value, at) => Math.abs(value - expected[at])))).toBeLessThanOrEqual(4);
  await expect(firstBitmap(file.subarray(0, -60))).rejects.toThrow('ends early');
});

test('TGA: bottom row first, and runs that cross rows', async () => {
  expect(await pixels(tgaFile(2, 1, 2, 24, 0, [1, 2, 3, 4, 5, 6]))).toEqual(['060504ff', '030201ff']);
  expect(await pixels(tgaFile(10, 1, 3, 32, 0x28, [0x81, 1, 2, 3, 4, 0, 5, 6, 7, 8]))).toEqual([
    '03020104',
    '03020104',
    '07060508',
  ]);
});

test('PCX: padded rows of indices, and planes', async () => {
  const palette = [0x0c, 0, 0, 0, 1, 2, 3, ...Array(762).fill(9)];
  expect(await pixels(pcxFile(1, 2, 1, 2, [0xc2, 1, 2, 0, ...palette]))).toEqual(['010203ff', '090909ff']);
  expect(await pixels(pcxFile(2, 1, 3, 2, [1, 2, 0xc2, 0xc8, 5, 6]))).toEqual(['01c805ff 02c806ff']);
});

describe('BMP', () => {
  const keyed = bmpFile(3, 1, 8, [0, 1, 2, 0], [0x102030, 0xfc04fc, 0xf000f0]);

  test('magenta and its near misses are transparent in Ragnarok Online, unless the user says otherwise', async () => {
    expect(await pixels(keyed, { game: 'ragnarok' })).toEqual(['102030ff 00000000 f000f0ff']);
    expect(await pixels(keyed, { game: 'ragnarok', settings: { magenta: 'shown' } })).toEqual([
      '102030ff fc04fcff f000f0ff',
    ]);
    await expect(pixels(keyed, { settings: { magenta: 'x' } })).rejects.toMatchObject({ kind: 'invalid' });
  });

  test.each(['blizzard', 'grim-dawn', undefined])('magenta is a colour like any other in the game %s', async (game) => {
    expect(await pixels(keyed, { game })).toEqual(['102030ff fc04fcff f000f0ff']);
  });

  test('a guild emblem is a deflated BMP', async () => {
    expect(await pixels(new Uint8Array(deflateSync(keyed)), { path: 'guild.ebm' })).toEqual(
      await pixels(keyed, { game: 'ragnarok' }),
    );
  });

  const [a, b] = ['000001ff', '000002ff'];
  test.each([
    ['padded rows from the bottom', bmpFile(1, 2, 24, [1, 0, 0, 9, 2, 0, 0, 9]), [b, a]],
    ['rows from the top', bmpFile(1, -2, 32, [1, 0, 0, 0, 2, 0, 0, 0]), [a, b]],
    ['one bit', bmpFile(3, 1, 1, [0b01000000, 0, 0, 0], [1, 2]), [`${a} ${b} ${a}`]],
    ['masks', bmpFile(1, 1, 16, [0xe0, 0x07, 0, 0], [0xf800, 0x7e0, 0x1f], 3), ['00ff00ff']],
    [
      'runs of bytes',
      bmpFile(3, 2, 8, [3, 1, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1], [1, 2], 1),
      [`${a} ${b} ${a}`, `${b} ${b} ${b}`],
    ],
    ['runs of nibbles', bmpFile(3, 1, 4, [3, 0x10, 0, 1], [1, 2], 2), [`${b} ${a} ${b}`]],
  ])('%s', async (_, file, expected) => expect(await pixels(file)).toEqual(expected));
});

test.each([
  [{ channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, '000000ff ffffffff'],
  [{ channels: 2, depth: 16, data: Uint16Array.of(0xffff, 0x8080, 0, 0xffff) }, 'ffffff80 000000ff'],
  [{ channels: 3, data: Uint8Array.of(1, 2, 3, 4, 5, 6) }, '010203ff 040506ff'],
  [
    {
      channels: 1,
      data: Uint8Array.of(1, 0),
      palette: [
        [1, 2, 3, 4],
        [5, 6, 7, 255],
      ],
    },
    '050607ff 01020304',
  ],
])('PNG %#', async (image, expected) => {
  expect(await pixels(encodePng({ width: 2, height: 1, ...image }))).toEqual([expected]);
});

test('a GIF frame is its patch on what the frame before left', async () => {
  const patch = (left, index, disposal) =>
    `21f904${disposal}050000002c0${left}00000001000100000202${index ? '4c' : '44'}0100`;
  const file = Buffer.from(
    `47494638396102000100800000ff000000ff00${patch(0, 0, '04')}${patch(1, 1, '08')}${patch(0, 1, '04')}3b`,
    'hex',
  );
  expect((await framesOf(new Uint8Array(file))).flat(2)).toEqual([
    'ff0000ff 00000000',
    'ff0000ff 00ff00ff',
    '00ff00ff 00000000',
  ]);
});

test('a PAL is 16 rows of 16 colours, and its fourth byte is no alpha', async () => {
  const rows = await pixels(concat([palFile([1, 2, 3]), new Uint8Array(4)]));
  expect(rows).toHaveLength(16);
  expect(rows[0]).toMatch(/^000000ff 010203ff /);
});

test('a GAT has north at the top, and higher ground is brighter', async () => {
  const file = gatFile(1, [
    [10, 1],
    [-10, 0x80000003],
  ]);
  const { shape } = await decodeAs('picture', file, { settings: { show: 'height' } });
  expect(rowsOfPixels(shape.frames[0][0])).toEqual(['ffffffff', '000000ff']);
  expect(shape.readouts?.map(({ values }) => Array.from(values))).toEqual([
    [1, 0],
    [3, 1],
    [10, -10],
  ]);
  expect((await decodeAs('picture', file)).shape.legend?.map(({ label }) => label)).toEqual([
    'blocked',
    'walkable water',
  ]);
});

describe('a huge stated size is refused', () => {
  const png = encodePng({ width: 1, height: 1, data: new Uint8Array(4) });
  viewOf(png).setUint32(16, 1 << 30);
  const jpeg = flatJpegFile([1]);
  jpeg.fill(0xfe, 76, 80);
  test.each([
    ['a.dds', ddsFile({ width: 60000, height: 60000, data: [] })],
    ['a.blp', blp2File([1, 0, 0], 2 ** 31, 2, [[0]])],
    ['a.tga', tgaFile(10, 60000, 60000, 32, 0, [])],
    ['a.pcx', pcxFile(60000, 60000, 1, 60000, [])],
    ['a.bmp', bmpFile(60000, 60000, 8, [0, 1], [0], 1)],
    ['a.gif', new Uint8Array(Buffer.from('474946383961ffffffff0000003b', 'hex'))],
    ['a.png', png],
    ['a.jpg', jpeg],
  ])('%s', (path, file) => expect(decodeAs('picture', file, { path })).rejects.toMatchObject({ kind: 'too-large' }));
});
