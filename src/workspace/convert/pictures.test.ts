import { expect, test } from 'vitest';
import { decodeAs, firstBitmap, rowsOfPixels } from '../../testing/assets';
import { noise } from '../../testing/random';
import { boxAround, composeClip, composeSheet } from './compose';
import { toGif } from './gif';
import { toPng } from './png';
import { toSheet } from './sheet';

const [RED, BLUE, NONE] = ['ff0000ff', '0000ffff', '00000000'];
const row = (...pixels) => ({
  width: pixels.length,
  height: 1,
  rgba: new Uint8Array(Buffer.from(pixels.join(''), 'hex')),
});
const images = [row(RED, BLUE), row(RED), row(BLUE)];
const layer = (changes) => ({
  image: 0,
  x: 0,
  y: 0,
  scaleX: 1,
  scaleY: 1,
  degrees: 0,
  tint: [255, 255, 255, 255],
  ...changes,
});
const clip = (...frames) => ({
  direction: '',
  frameDuration: 100,
  frames: frames.map((layers) => ({ layers: layers.map(layer) })),
});
const compose = (...frames) => composeClip(images, clip(...frames)).map(rowsOfPixels);
const visible = (rows) => rows.map((text) => text.replaceAll(NONE, '').trim()).filter(Boolean);

test('a layer is mirrored, scaled, turned clockwise and tinted', () => {
  expect(compose([{ scaleX: -1 }])).toEqual([[`${BLUE} ${RED}`]]);
  expect(compose([{ scaleX: 2 }])).toEqual([[`${RED} ${RED} ${BLUE} ${BLUE}`]]);
  expect(visible(compose([{ degrees: 90 }])[0])).toEqual([RED, BLUE]);
  expect(compose([{ image: 1, tint: [128, 255, 255, 64] }])).toEqual([['80000040']]);
});

test('later layers lie on top, and all frames share one box', () => {
  expect(compose([{ image: 1 }, { image: 2, tint: [255, 255, 255, 51] }], [{ image: 2, x: 1 }], [])).toEqual([
    [`cc0033ff ${NONE}`],
    [`${NONE} ${BLUE}`],
    [`${NONE} ${NONE}`],
  ]);
});

test('senseless numbers hide a layer, and a huge frame is refused', () => {
  expect(compose([{ image: 1 }, { scaleX: Number.NaN }, { scaleY: 0 }])).toEqual([[RED]]);
  expect(() => boxAround(images, clip([{}, { x: 1e6, y: 1e6 }]).frames)).toThrow('above the limit');
});

test("an animation's sheet has a row for each clip", () => {
  expect(rowsOfPixels(composeSheet(images, [clip([{ image: 1 }], [{ image: 2 }]), clip([{ image: 2 }])]))).toEqual([
    `${RED} ${BLUE}`,
    `${BLUE} ${NONE}`,
  ]);
});

test("the cells of an animation's sheet are equal in all rows, and share their origin", () => {
  const clips = [clip([{ image: 1 }], [{ image: 1 }]), clip([{ image: 2, x: 1 }])];
  expect(rowsOfPixels(composeSheet(images, clips))).toEqual([
    `${RED} ${NONE} ${RED} ${NONE}`,
    `${NONE} ${BLUE} ${NONE} ${NONE}`,
  ]);
});

test("a picture's sheet has equal cells", () => {
  expect(rowsOfPixels(toSheet(images))).toEqual([`${RED} ${BLUE} ${RED} ${NONE}`, `${BLUE} ${NONE} ${NONE} ${NONE}`]);
});

test('a PNG keeps the colour of transparent pixels', async () => {
  expect(rowsOfPixels(await firstBitmap(toPng(row('12345600'))))).toEqual(['12345600']);
});

test('a GIF keeps close colours, transparency and the speed', async () => {
  const { shape } = await decodeAs('picture', toGif([row('fe0000ff', RED), row(NONE, BLUE)], [75, 75]));
  expect(shape.frames.map(([frame]) => rowsOfPixels(frame))).toEqual([[`fe0000ff ${RED}`], [`${NONE} ${BLUE}`]]);
  expect(shape.durations).toEqual([70, 80]);
});

test('a GIF of too many colours gets near ones', async () => {
  const rgba = noise(32 * 32 * 4).map((byte, at) => (at % 4 === 3 ? 255 : byte));
  const shown = await firstBitmap(toGif([{ width: 32, height: 32, rgba }], [100]));
  expect(rgba.reduce((sum, byte, at) => sum + Math.abs(byte - shown.rgba[at]), 0) / rgba.length).toBeLessThan(10);
});
