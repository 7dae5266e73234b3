import type { AssetDecoder } from '../../../model/asset';
import type { Colour, Picture } from '../../../model/shapes/picture';
import { newBitmap, packPixel, pixelsOf, stillPicture } from '../../common/bitmaps';
import { choose } from '../../common/settings';
import { readGat } from './read';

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
  const { version, width, height, ...grid } = readGat(bytes);
  const types = new Uint8Array(width * height);
  const heights = new Float32Array(width * height);
  // The game counts rows from the south, and its heights grow downwards.
  const rows = new Uint32Array(width * height);
  let [lowest, highest] = [Infinity, -Infinity];
  for (let row = 0; row < height; row++) {
    for (let cell = (height - 1 - row) * width, end = cell + width; cell < end; cell++) {
      const own = row * width + (cell % width);
      const { depths } = grid;
      heights[cell] = 0 - (depths[own * 4] + depths[own * 4 + 1] + depths[own * 4 + 2] + depths[own * 4 + 3]) / 4;
      types[cell] = Math.min(grid.types[own], CELL_TYPES.length - 1);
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
    ...stillPicture(bitmap, `version ${version}`),
    readouts: [
      { label: 'map y', values: rows },
      { label: 'cell', values: types, names: CELL_TYPES.map(({ label }) => label) },
      { label: 'height', values: heights },
    ],
    legend: view.value === 'height' ? undefined : CELL_TYPES.filter((_, type) => types.includes(type)),
  };
  return { shape, settings: [view] };
};
