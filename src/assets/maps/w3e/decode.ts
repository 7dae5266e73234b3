import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { AssetDecoder } from '../../../model/asset';
import type { Colour, Picture } from '../../../model/shapes/picture';
import { checkDimensions, newBitmap, packPixel, pixelsOf, stillPicture } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { choose } from '../../common/settings';
import { readId } from '../common/warcraft';

/** The bits of a point's ground index, by version. Its flags lie above them. */
const GROUND_BITS: Record<number, number | undefined> = { 11: 4, 12: 6 };
const Flag = { blight: 2, water: 4, boundary: 8, margin: 16 } as const;
const MAX_IDS = 256;
const VIEWS = { ground: 'Ground', height: 'Height' };

/** The last three letters of a ground's id hint at its colour. The true textures are in the game's archives. */
const GROUND_COLOURS: [RegExp, Colour][] = [
  [/^(gr|vin|hdg|lvg|crp)/, [86, 140, 62, 255]],
  [/^(sn|ice|wmb)/, [218, 226, 234, 255]],
  [/^san/, [212, 190, 132, 255]],
  [/^(lav|lvc)/, [184, 72, 42, 255]],
  [/^(r|b|sq|til|cbp)/, [138, 138, 134, 255]],
];
const DIRT: Colour = [140, 108, 70, 255];
const WATER: Colour = [52, 104, 184, 255];
const BLIGHT: Colour = [104, 66, 120, 255];

interface Terrain {
  version: number;
  width: number;
  height: number;
  groundIds: string[];
  /** Each has a value for every point, with the northern row first. */
  grounds: Uint8Array;
  flags: Uint8Array;
  heights: Float32Array;
  /** How far the water lies above the ground, where there is any. */
  depths: Float32Array;
}

function readTerrain(bytes: Bytes): Terrain {
  expectSignature(bytes, 'a Warcraft III terrain', 'W3E!');
  const cursor = new Cursor(bytes, 'the terrain', 4);
  const version = cursor.u32();
  const bits = GROUND_BITS[version];
  if (!bits) throw unsupported(`the terrain has version ${version}, where 11 or 12 was expected`);
  cursor.skip(5);
  const [groundIds] = ['grounds', 'cliffs'].map((items) => {
    const count = cursor.u32();
    checkLimit(`the number of ${items}`, count, MAX_IDS);
    return Array.from({ length: count }, () => readId(cursor));
  });
  const [width, height] = [cursor.u32(), cursor.u32()];
  cursor.skip(8);
  checkDimensions(width, height);
  const count = width * height;
  cursor.expectRoomFor(count, version === 11 ? 7 : 8, 'points');

  const [grounds, flags] = [new Uint8Array(count), new Uint8Array(count)];
  const [heights, depths] = [new Float32Array(count), new Float32Array(count)];
  for (let row = height - 1; row >= 0; row--) {
    for (let point = row * width; point < (row + 1) * width; point++) {
      const ground = cursor.u16();
      const water = cursor.u16();
      const packed = version === 11 ? cursor.u8() : cursor.u16();
      const cliffLevel = (cursor.u16() >> 8) & 15;
      grounds[point] = packed & ((1 << bits) - 1);
      flags[point] = ((packed >> bits) & 15) | (water & 0x4000 ? Flag.margin : 0);
      heights[point] = (ground - 8192) / 4 + 128 * (cliffLevel - 2);
      if (flags[point] & Flag.water) depths[point] = Math.max(0, ((water & 0x3fff) - 8192) / 4 - 89.6 - heights[point]);
    }
  }
  return { version, width, height, groundIds, grounds, flags, heights, depths };
}

/** The brightness varies with the index, so that two kinds of grass differ. */
function colourOf(id: string, index: number): Colour {
  const [red, green, blue] = GROUND_COLOURS.find(([pattern]) => pattern.test(id.slice(1)))?.[1] ?? DIRT;
  const shade = (channel: number): number => Math.round(channel * (1.08 - ((index * 2) % 5) * 0.06));
  return [shade(red), shade(green), shade(blue), 255];
}

export const decodeTerrain: AssetDecoder<'picture'> = async (bytes, context) => {
  const { version, width, height, groundIds, grounds, flags, heights, depths } = readTerrain(bytes);
  const view = choose(context, 'show', 'Show', VIEWS, 'ground');
  const colours = groundIds.map(colourOf);
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  const range = heights.reduce((a, b) => Math.max(a, b)) - lowest || 1;
  const paintHeight = (point: number): number => {
    const grey = (255 * (heights[point] - lowest)) / range;
    return packPixel(grey, grey, grey);
  };
  const paintGround = (point: number): number => {
    const isWater = depths[point] > 0;
    const colour = isWater ? WATER : flags[point] & Flag.blight ? BLIGHT : (colours[grounds[point]] ?? DIRT);
    // The light comes from the north-west.
    const rise = point % width > 0 && point > width ? heights[point] - heights[point - width - 1] : 0;
    const light = 1 + Math.max(-0.35, Math.min(0.35, (isWater ? -depths[point] / 2 : rise) / 300));
    const shade = flags[point] & (Flag.margin | Flag.boundary) ? light / 2 : light;
    const channel = (index: number): number => Math.min(255, colour[index] * shade);
    return packPixel(channel(0), channel(1), channel(2));
  };
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  const paint = view.value === 'height' ? paintHeight : paintGround;
  for (let point = 0; point < pixels.length; point++) pixels[point] = paint(point);

  const legend = [
    ...groundIds.flatMap((label, index) => (grounds.includes(index) ? { label, colour: colours[index] } : [])),
    ...(depths.some(Boolean) ? [{ label: 'water', colour: WATER }] : []),
    ...(flags.some((bits) => bits & Flag.blight) ? [{ label: 'blight', colour: BLIGHT }] : []),
  ];
  const shape: Picture = {
    ...stillPicture(bitmap, `version ${version}`),
    readouts: [
      { label: 'ground', values: grounds, names: groundIds },
      { label: 'height', values: heights },
      { label: 'water depth', values: depths },
    ],
    legend: view.value === 'ground' ? legend : undefined,
  };
  return { shape, settings: [view] };
};
