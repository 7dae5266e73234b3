import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { exactColours, nearestColours } from '../../assets/common/indexing';
import type { Bytes } from '../../bytes/arrays';
import { checkLimit } from '../../bytes/limits';
import type { Bitmap } from '../../model/shapes/picture';
import { toEqualSize } from './sheet';

const MAX_SIDE = 0xffff;
/** Index 0 is kept for transparency, which in GIF is all or nothing. */
const TRANSPARENT = [0, 0, 0];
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
    const { indices, colours: palette } = exactColours(rgba, TRANSPARENT) ?? nearestColours(rgba, TRANSPARENT);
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
