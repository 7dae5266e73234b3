import { Cursor } from '../../../bytes/cursor';
import type { AssetDecoder } from '../../../model/asset';
import type { Colour, Picture } from '../../../model/shapes/picture';
import { checkDimensions, newBitmap, packPixel, pixelsOf, stillPicture } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { choose } from '../../common/settings';

const CELL_SIZE = 20;
/** Version 1.3 keeps flags in the upper half of a cell's type. */
const TYPE_MASK = 0xffff;
const CELL_TYPES: { label: string; colour: Colour }[] = [
  { label: 'walkable', colour: [150, 205, 130, 255] },
  { label: 'blocked', colour: [58, 62, 72, 255] },
  { label: 'type 2', colour: [60, 90, 170, 255] },
  { label: 'walkable water', colour: [95, 170, 235, 255] },
  { label: 'type 4', colour: [150, 110, 210, 255] },
  { label: 'blocked, can be shot across', colour: [225, 150, 70, 255] },
  { label: 'walkable (type 6)', colour: [205, 215, 120, 255] },
  { label: 'unknown type', colour: [230, 70, 110, 255] },
];
const VIEWS = { both: 'Walkability and height', walkability: 'Walkability', height: 'Height' };
const WHITE: Colour = [255, 255, 255, 255];
/** How bright the lowest ground is where the height only shades the colours. */
const LOWEST_SHADE = 0.55;

export const decodeGat: AssetDecoder<'picture'> = async (bytes, context) => {
  // The oldest maps have a zero byte in front.
  const cursor = new Cursor(bytes[0] === 0 ? bytes.subarray(1) : bytes, 'the map');
  expectSignature(cursor.data, 'a GAT map', 'GRAT');
  const [major, minor] = cursor.bytes(6).subarray(4);
  const [width, height] = [cursor.u32(), cursor.u32()];
  checkDimensions(width, height);
  cursor.expectRoomFor(width * height, CELL_SIZE, 'cells');

  const types = new Uint8Array(width * height);
  const heights = new Float32Array(width * height);
  // The game counts rows from the south, and its heights grow downwards.
  const rows = new Uint32Array(width * height);
  let [lowest, highest] = [Infinity, -Infinity];
  for (let row = 0; row < height; row++) {
    for (let cell = (height - 1 - row) * width, end = cell + width; cell < end; cell++) {
      const depth = (cursor.f32() + cursor.f32() + cursor.f32() + cursor.f32()) / 4;
      heights[cell] = Number.isFinite(depth) ? 0 - depth : 0;
      types[cell] = Math.min(cursor.u32() & TYPE_MASK, CELL_TYPES.length - 1);
      rows[cell] = row;
      lowest = Math.min(lowest, heights[cell]);
      highest = Math.max(highest, heights[cell]);
    }
  }

  const view = choose(context, 'show', 'Show', VIEWS, 'both');
  const floor = { both: LOWEST_SHADE, walkability: 1 }[view.value] ?? 0;
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  for (let cell = 0; cell < pixels.length; cell++) {
    const colour = view.value === 'height' ? WHITE : CELL_TYPES[types[cell]].colour;
    const shade = highest > lowest ? floor + ((1 - floor) * (heights[cell] - lowest)) / (highest - lowest) : 1;
    pixels[cell] = packPixel(colour[0] * shade, colour[1] * shade, colour[2] * shade);
  }
  const shape: Picture = {
    ...stillPicture(bitmap, `version ${major}.${minor}`),
    readouts: [
      { label: 'map y', values: rows },
      { label: 'cell', values: types, names: CELL_TYPES.map(({ label }) => label) },
      { label: 'height', values: heights },
    ],
    legend: view.value === 'height' ? undefined : CELL_TYPES.filter((_, type) => types.includes(type)),
  };
  return { shape, settings: [view] };
};
