import type { Bytes } from '../../../bytes/arrays';
import { damaged, RummageError } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';

// A control byte tells which of the next eight items are literals, and which are 16-bit matches.

export const DISTANCE_BITS = 12;
export const MAX_DISTANCE = (1 << DISTANCE_BITS) - 1;
export const MIN_MATCH = 2;
export const MAX_MATCH = MIN_MATCH + 15;

export function unpackLzss(packed: Uint8Array, size: number): Bytes {
  if (size > (packed.length * MAX_MATCH) / 2) {
    throw damaged(`${packed.length} bytes of LZSS data cannot hold the stated ${size} bytes`);
  }
  checkLimit('the unpacked size', size, LIMITS.pieceBytes);
  const output = new Uint8Array(size);
  // The bit above the control byte shows when its eight are used up.
  for (let from = 0, to = 0, control = 1; to < size; control >>= 1) {
    if (control === 1) control = packed[from++] | 0x100;
    const isMatch = control & 1;
    if (from + isMatch >= packed.length) {
      const partial = to > 0 ? output.subarray(0, to) : undefined;
      throw new RummageError('damaged', `the LZSS stream is cut short after ${to} of ${size} bytes`, partial);
    }
    if (!isMatch) {
      output[to++] = packed[from++];
      continue;
    }
    const match = packed[from++] | (packed[from++] << 8);
    const distance = match & MAX_DISTANCE;
    if (distance === 0 || distance > to) throw damaged(`the LZSS stream is damaged after ${to} bytes`);
    const end = Math.min(size, to + (match >> DISTANCE_BITS) + MIN_MATCH);
    for (; to < end; to++) output[to] = output[to - distance];
  }
  return output;
}
