import { compressBlock, compressBound } from 'lz4js';
import { type Bytes, viewOf } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit, LIMITS, MiB } from '../bytes/limits';

/** A length byte adds at most this much output, which bounds a stated size before it is allocated. */
const MAX_EXPANSION = 255;
const MIN_MATCH = 4;
/** A nibble of this value continues in the following bytes. */
const LONG_LENGTH = 15;

/** Copies go by whole words, so they can run past their end. */
const OVERSHOOT = 4;
/** Nearly all sequences of a record have at most this many literals, and a match of at most `MIN_MATCH` more. */
const SHORT = 8;
/** With this much of the block and of the content left, a short sequence fits both and is not the last. */
const ROOM_FOR_SHORT = 2 * SHORT + MIN_MATCH;

interface Decoder {
  /** Starts with the content of the last block. */
  bytes: Bytes;
  /** Returns where the block's last sequence starts. */
  decode(block: Uint8Array, size: number): number;
}

/** A decoder with memory of its own, for a block and its content that together have at most `capacity` bytes. */
function decoderOf(capacity: number): Decoder {
  const bytes = new Uint8Array(capacity + 2 * OVERSHOOT);
  const words = viewOf(bytes);
  const copyWord = (to: number, from: number): void => words.setInt32(to | 0, words.getInt32(from | 0, true), true);

  const decode = (block: Uint8Array, size: number): number => {
    const start = size + OVERSHOOT;
    const end = start + block.length;
    bytes.set(block, start);
    let written = 0;
    for (let at = start; at < end;) {
      // Copies of a fixed length, without branches that are hard to predict, make this case 50% faster than the general one.
      while (at < end - ROOM_FOR_SHORT && written < size - ROOM_FOR_SHORT) {
        const literals = bytes[at] >> 4;
        const extra = bytes[at] & LONG_LENGTH;
        if (literals > SHORT || extra > SHORT) break;
        const distance = words.getUint16((at + 1 + literals) | 0, true);
        const match = (written + literals) | 0;
        const source = (match - distance) | 0;
        if (distance < 4 || source < 0) break;
        copyWord(written, at + 1);
        if (literals > 4) copyWord(written + 4, at + 5);
        copyWord(match, source);
        copyWord(match + 4, source + 4);
        copyWord(match + 8, source + 8);
        at = (at + literals + 3) | 0;
        written = (match + extra + MIN_MATCH) | 0;
      }

      const sequence = at;
      const token = bytes[at++];
      let literals = token >> 4;
      if (literals === LONG_LENGTH) {
        do literals += at < end ? bytes[at] : 0;
        while (bytes[at++] === 0xff && at <= end);
      }
      if (at + literals > end) break;
      if (written + literals > size) throw overfull(size);
      for (let n = 0; n < literals; n += 4) copyWord(written + n, at + n);
      at += literals;
      written += literals;
      if (at + 2 > end) {
        if (at < end) break;
        if (written < size) throw damaged(`the LZ4 block holds ${written} bytes, not the stated ${size}`);
        return sequence - start;
      }

      const distance = words.getUint16(at, true);
      at += 2;
      if (distance === 0 || distance > written) {
        throw damaged(`the LZ4 block is damaged: after ${written} bytes it refers to ${distance} bytes back`);
      }
      let length = (token & LONG_LENGTH) + MIN_MATCH;
      if (length === LONG_LENGTH + MIN_MATCH) {
        do length += at < end ? bytes[at] : 0;
        while (bytes[at++] === 0xff && at <= end);
      }
      if (written + length > size) throw overfull(size);
      const source = written - distance;
      if (distance >= 4) for (let n = 0; n < length; n += 4) copyWord(written + n, source + n);
      else for (let n = 0; n < length; n++) bytes[written + n] = bytes[source + n];
      written += length;
    }
    throw damaged(`the LZ4 block is cut short: its ${block.length} bytes end inside a sequence`);
  };
  return { bytes, decode };
}

/** Large enough for a part of an ARC or any real record. JavaScript engines make faster code for a buffer that never changes. */
const USUAL_CAPACITY = MiB;
const usualDecoder = decoderOf(USUAL_CAPACITY);

const decoderFor = (capacity: number): Decoder => (capacity <= USUAL_CAPACITY ? usualDecoder : decoderOf(capacity));

/**
 * Decodes one raw block, which must hold exactly `size` bytes. The next call overwrites the result.
 * The libraries' decoders turn damage into wrong bytes, and checking a block for them costs half of decoding it.
 */
export function decodeLz4(block: Uint8Array, size: number): Bytes {
  if (size > block.length * MAX_EXPANSION) {
    throw damaged(`${block.length} bytes of LZ4 data cannot hold the stated ${size} bytes`);
  }
  checkLimit('the unpacked size', size, LIMITS.pieceBytes);
  const { bytes, decode } = decoderFor(block.length + size);
  decode(block, size);
  return bytes.subarray(0, size);
}

const overfull = (size: number): Error => damaged(`the LZ4 block holds more than the stated ${size} bytes`);

/**
 * lz4js lets a match start 10 bytes before the end, where the format demands 12, and native decoders reject that.
 * So it is given all but these last bytes, which are then added to its closing literals.
 */
const WITHHELD = 2;
const hashTable = new Uint32Array(1 << 16);

/** Encodes one raw block that obeys the end-of-block rules. */
export function encodeLz4(bytes: Uint8Array): Bytes {
  const block = new Uint8Array(compressBound(bytes.length));
  const shown = bytes.length - WITHHELD;
  const length = compressBlock(bytes, block, 0, shown, hashTable.fill(0));
  // A length of 0 means that it found no match and wrote nothing.
  let at = length === 0 ? 0 : decoderFor(length + shown).decode(block.subarray(0, length), shown);
  const literals = length === 0 ? bytes.length : literalCountAt(block, at) + WITHHELD;

  block[at++] = Math.min(literals, LONG_LENGTH) << 4;
  for (let rest = literals - LONG_LENGTH; rest >= 0; rest -= 0xff) block[at++] = Math.min(rest, 0xff);
  block.set(bytes.subarray(bytes.length - literals), at);
  return block.subarray(0, at + literals);
}

function literalCountAt(block: Uint8Array, sequence: number): number {
  let count = block[sequence] >> 4;
  if (count === LONG_LENGTH) {
    do count += block[++sequence];
    while (block[sequence] === 0xff);
  }
  return count;
}
