import type { Bytes } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { damaged, RummageError } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';

// A control byte tells which of the next eight items are literals, and which are 16-bit matches.

const DISTANCE_BITS = 12;
const MAX_DISTANCE = (1 << DISTANCE_BITS) - 1;
const MIN_MATCH = 2;
const MAX_MATCH = MIN_MATCH + 15;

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

/** Takes the latest match that starts with the same two bytes. */
export function packLzss(bytes: Uint8Array): Bytes {
  const packed = new ByteBuilder();
  const lastSeen = new Int32Array(1 << 16).fill(-MAX_DISTANCE - 1);
  for (let at = 0; at < bytes.length;) {
    const items: number[] = [];
    let control = 0;
    for (let item = 0; item < 8 && at < bytes.length; item++) {
      const pair = bytes[at] | (bytes[at + 1] << 8);
      const distance = at - lastSeen[pair];
      lastSeen[pair] = at;
      const longest = distance > MAX_DISTANCE ? 0 : Math.min(MAX_MATCH, bytes.length - at);
      let length = 0;
      while (length < longest && bytes[at + length] === bytes[at + length - distance]) length++;
      if (length < MIN_MATCH) items.push(bytes[at++]);
      else {
        const match = ((length - MIN_MATCH) << DISTANCE_BITS) | distance;
        items.push(match & 0xff, match >> 8);
        control |= 1 << item;
        at += length;
      }
    }
    packed.u8(control).bytes(items);
  }
  return packed.finish();
}
