import { applyPalette, quantize } from 'gifenc/dist/gifenc.esm.js';
import { type Bytes, standalone } from '../../bytes/arrays';
import { PALETTE_SIZE } from './bitmaps';

/** Where transparency is all or nothing, a pixel with less alpha than this is transparent. */
export const LEAST_VISIBLE_ALPHA = 128;

export interface IndexedPixels {
  indices: Uint8Array;
  /** Red, green and blue for each index. */
  colours: number[][];
}

/**
 * The pixels as indices into a palette of their own colours, if there are few enough.
 * With a `key`, index 0 has that colour and stands for the transparent pixels. Without one, alpha is ignored.
 */
export function exactColours(rgba: Bytes, key?: number[]): IndexedPixels | undefined {
  const indices = new Uint8Array(rgba.length / 4);
  const colours = key ? [key] : [];
  const known = new Map<number, number>();
  for (let at = 0; at < rgba.length; at += 4) {
    if (key && rgba[at + 3] < LEAST_VISIBLE_ALPHA) continue;
    const colour = rgba[at] | (rgba[at + 1] << 8) | (rgba[at + 2] << 16);
    let index = known.get(colour);
    if (index === undefined) {
      index = colours.push([...rgba.subarray(at, at + 3)]) - 1;
      if (index === PALETTE_SIZE) return undefined;
      known.set(colour, index);
    }
    indices[at / 4] = index;
  }
  return { indices, colours };
}

/** The same with the nearest colours of a palette that suits the picture. It merges close colours even where all would fit. */
export function nearestColours(rgba: Bytes, key?: number[]): IndexedPixels {
  // The library reads the whole buffer behind the pixels.
  const pixels = standalone(rgba);
  const colours = quantize(pixels, key ? PALETTE_SIZE - 1 : PALETTE_SIZE);
  const indices = applyPalette(pixels, colours);
  if (!key) return { indices, colours };
  return {
    indices: indices.map((index, pixel) => (rgba[pixel * 4 + 3] < LEAST_VISIBLE_ALPHA ? 0 : index + 1)),
    colours: [key, ...colours],
  };
}

/** For each pixel, the index of the nearest of `colours`. An equal colour is always found. */
export function indicesIn(rgba: Bytes, colours: readonly number[][]): Uint8Array {
  const exact = new Map(colours.map(([red, green, blue], index) => [red | (green << 8) | (blue << 16), index]));
  return applyPalette(standalone(rgba), [...colours]).map(
    (nearest, pixel) =>
      exact.get(rgba[pixel * 4] | (rgba[pixel * 4 + 1] << 8) | (rgba[pixel * 4 + 2] << 16)) ?? nearest,
  );
}
