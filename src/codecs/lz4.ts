import { compressBlock, compressBound } from 'lz4js';
import { type Bytes, viewOf } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit, LIMITS, MiB } from '../bytes/limits';

/** A length byte adds at most this much output, which bounds a stated size before it is allocated. */
const MAX_EXPANSION = 255;
const MIN_MATCH = 4;
/** A nibble of this value continues in the following bytes. */
const LONG_LENGTH = 15;

/** Refuses a size that a block of `packedLength` bytes cannot have. */
export function checkLz4Size(packedLength: number, size: number): void {
  if (size > packedLength * MAX_EXPANSION) {
    throw damaged(`${packedLength} bytes of LZ4 data cannot hold the stated ${size} bytes`);
  }
  checkLimit('the unpacked size', size, LIMITS.pieceBytes);
}

/** Copies may run this far past their end: a fixed length spares them a branch that is hard to predict. */
const OVERSHOOT = 8;

type Decode = (block: Uint8Array, output: Uint8Array) => number;

/** A decoder with memory of its own, for a block and its content that together have at most `capacity` bytes. */
function decoderOf(capacity: number): Decode {
  const bytes = new Uint8Array(capacity + 2 * OVERSHOOT);
  const words = viewOf(bytes);
  return (block, output) => {
    const size = output.length;
    const start = size + OVERSHOOT;
    const end = start + block.length;
    bytes.set(block, start);
    let written = 0;
    for (let at = start; at < end; ) {
      const sequence = at;
      const token = bytes[at++];
      let literals = token >> 4;
      if (literals === LONG_LENGTH) {
        do literals += at < end ? bytes[at] : 0;
        while (bytes[at++] === 0xff && at <= end);
      }
      if (at + literals > end) break;
      if (written + literals > size) throw overfull(size);
      words.setInt32(written, words.getInt32(at, true), true);
      for (let n = 4; n < literals; n += 4) words.setInt32(written + n, words.getInt32(at + n, true), true);
      at += literals;
      written += literals;
      if (at + 2 > end) {
        if (at < end) break;
        if (written < size) throw damaged(`the LZ4 block holds ${written} bytes, not the stated ${size}`);
        output.set(bytes.subarray(0, size));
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
      if (distance >= 4) {
        words.setInt32(written, words.getInt32(source, true), true);
        words.setInt32(written + 4, words.getInt32(source + 4, true), true);
        for (let n = 8; n < length; n += 4) words.setInt32(written + n, words.getInt32(source + n, true), true);
      } else for (let n = 0; n < length; n++) bytes[written + n] = bytes[source + n];
      written += length;
    }
    throw damaged(`the LZ4 block is cut short: its ${block.length} bytes end inside a sequence`);
  };
}

/** Holds an ARC's part or any real record. The engine makes faster code for memory that is always the same. */
const USUAL_CAPACITY = MiB;
const decodeUsual = decoderOf(USUAL_CAPACITY);

/**
 * Decodes one raw block, which must fill `output` exactly, and returns where its last sequence starts.
 * The libraries' decoders turn damage into wrong bytes, and checking a block for them costs half of decoding it.
 */
export function decodeLz4Into(block: Uint8Array, output: Uint8Array): number {
  const capacity = block.length + output.length;
  return (capacity <= USUAL_CAPACITY ? decodeUsual : decoderOf(capacity))(block, output);
}

const overfull = (size: number): Error => damaged(`the LZ4 block holds more than the stated ${size} bytes`);

/**
 * lz4js lets a match start 10 bytes before the end, where the format demands 12, and native decoders reject that.
 * So it is shown all but these last bytes, which then join its closing literals.
 */
const WITHHELD = 2;
const hashTable = new Uint32Array(1 << 16);

/** Encodes one raw block that obeys the end-of-block rules. */
export function encodeLz4(bytes: Uint8Array): Bytes {
  const block = new Uint8Array(compressBound(bytes.length));
  const shown = bytes.length - WITHHELD;
  const length = compressBlock(bytes, block, 0, shown, hashTable.fill(0));
  // A length of 0 means that it found no match and wrote nothing.
  let at = length === 0 ? 0 : decodeLz4Into(block.subarray(0, length), new Uint8Array(shown));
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
