import { applyPalette, GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { Bytes } from '../../bytes/arrays';
import { checkLimit } from '../../bytes/limits';
import type { Bitmap } from '../../model/shapes/picture';
import { toEqualSize } from './sheet';

const MAX_SIDE = 0xffff;
/** Index 0 is kept for transparency, which in GIF is all or nothing. */
const MAX_COLOURS = 255;
const LEAST_VISIBLE_ALPHA = 128;
const CLEAR_AFTER_SHOWING = 2;
const TICK = 10;
/** Browsers slow anything shorter down to 100 ms. */
const SHORTEST_DELAY = 20;
const LONGEST_DELAY = 0xffff * TICK;

/** A looping GIF. `durations` are in milliseconds. */
export function toGif(frames: readonly Bitmap[], durations: readonly number[]): Bytes {
  const encoder = GIFEncoder();
  let behind = 0;
  for (const [index, { width, height, rgba }] of toEqualSize(frames).entries()) {
    checkLimit("a GIF's longer side", Math.max(width, height), MAX_SIDE);
    // Delays are whole ticks; carrying the remainder over keeps the speed.
    const wanted = Math.min(Math.max(durations[index], SHORTEST_DELAY), LONGEST_DELAY) + behind;
    const delay = Math.floor(wanted / TICK) * TICK;
    behind = wanted - delay;
    const { indices, colours } = exactColours(rgba) ?? nearestColours(rgba);
    const palette = [[0, 0, 0], ...colours];
    encoder.writeFrame(indices, width, height, {
      palette,
      delay,
      transparent: true,
      transparentIndex: 0,
      dispose: CLEAR_AFTER_SHOWING,
    });
  }
  encoder.finish();
  return encoder.bytes();
}

interface Indexed {
  indices: Uint8Array;
  /** Those of the indices from 1 up. */
  colours: number[][];
}

/** Most sprites fit a palette as they are, and the library would merge their close colours. */
function exactColours(rgba: Bytes): Indexed | undefined {
  const indices = new Uint8Array(rgba.length / 4);
  const colours: number[][] = [];
  const known = new Map<number, number>();
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] < LEAST_VISIBLE_ALPHA) continue;
    const colour = rgba[at] | (rgba[at + 1] << 8) | (rgba[at + 2] << 16);
    let index = known.get(colour);
    if (index === undefined) {
      index = colours.push([...rgba.subarray(at, at + 3)]);
      if (index > MAX_COLOURS) return undefined;
      known.set(colour, index);
    }
    indices[at / 4] = index;
  }
  return { indices, colours };
}

function nearestColours(rgba: Bytes): Indexed {
  const colours = quantize(rgba, MAX_COLOURS);
  const indices = applyPalette(rgba, colours).map((index, pixel) =>
    rgba[pixel * 4 + 3] < LEAST_VISIBLE_ALPHA ? 0 : index + 1,
  );
  return { indices, colours };
}
