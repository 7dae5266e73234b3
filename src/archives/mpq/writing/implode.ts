import type { Bytes } from '../../../bytes/arrays';
import { END_LENGTH, HEADER_BITS } from '../codecs/pkware';
import codes from '../codecs/pkware-codes.json' with { type: 'json' };

const LOW_DISTANCE_BITS = 6;
const WINDOW_SIZE = 64 << LOW_DISTANCE_BITS;
const MIN_MATCH = 3;
const MAX_TRIES = 16;
const HASH_BITS = 12;

/** Packs with plain literals and the largest window, taking the longest match at each step. */
export function implode(bytes: Uint8Array): Bytes {
  const output = new Uint8Array(Math.ceil((bytes.length * 10) / 8) + 8);
  output[1] = LOW_DISTANCE_BITS;
  let position = HEADER_BITS;
  const put = (value: number, width: number): void => {
    for (let rest = value << (position & 7), at = position >>> 3; rest > 0; rest >>= 8) output[at++] |= rest;
    position += width;
  };
  const putLength = (length: number): void => {
    const symbol = codes.lengthBase.findLastIndex((base) => base <= length);
    put((codes.lengthCodes[symbol] << 1) | 1, codes.lengthCodeBits[symbol] + 1);
    put(length - codes.lengthBase[symbol], codes.lengthExtraBits[symbol]);
  };

  const earlier = chainRepeats(bytes);
  for (let at = 0; at < bytes.length;) {
    const limit = Math.min(END_LENGTH - 1, bytes.length - at);
    let longest = 0;
    let gap = 0;
    for (let from = earlier[at], tries = MAX_TRIES; from >= 0 && at - from <= WINDOW_SIZE && tries > 0; tries--) {
      let length = 0;
      while (length < limit && bytes[from + length] === bytes[at + length]) length++;
      if (length > longest) [longest, gap] = [length, at - from - 1];
      from = earlier[from];
    }
    if (longest < MIN_MATCH) {
      put(bytes[at++] << 1, 9);
      continue;
    }
    putLength(longest);
    put(codes.distanceCodes[gap >> LOW_DISTANCE_BITS], codes.distanceCodeBits[gap >> LOW_DISTANCE_BITS]);
    put(gap & ((1 << LOW_DISTANCE_BITS) - 1), LOW_DISTANCE_BITS);
    at += longest;
  }
  putLength(END_LENGTH);
  return output.subarray(0, Math.ceil(position / 8));
}

/** For each position, the nearest one before it whose next three bytes hash alike, or -1. */
function chainRepeats(bytes: Uint8Array): Int32Array {
  const latest = new Int32Array(1 << HASH_BITS).fill(-1);
  const earlier = new Int32Array(bytes.length).fill(-1);
  for (let at = 0; at + MIN_MATCH <= bytes.length; at++) {
    const hash = Math.imul(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16), 0x9e3779b1) >>> (32 - HASH_BITS);
    earlier[at] = latest[hash];
    latest[hash] = at;
  }
  return earlier;
}
