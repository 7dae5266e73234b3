import { compressBlock, compressBound } from 'lz4js';
import { type Bytes, viewOf } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit, LIMITS } from '../bytes/limits';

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

/** With this much room left, a copy may overshoot: a fixed length spares it a branch that is hard to predict. */
const OVERSHOOT = 16;

/**
 * Decodes one raw block, which must fill `output` exactly, and returns where its last sequence starts.
 * The libraries' decoders turn damage into wrong bytes, and checking a block for them costs half of decoding it.
 */
export function decodeLz4Into(block: Uint8Array, output: Uint8Array): number {
  const [end, size] = [block.length, output.length];
  const [from, to] = [viewOf(block), viewOf(output)];
  let at = 0;
  let written = 0;
  while (at < end) {
    const sequence = at;
    const token = block[at++];
    let literals = token >> 4;
    if (literals === LONG_LENGTH) {
      do literals += at < end ? block[at] : 0;
      while (block[at++] === 0xff);
    }
    if (at + literals + OVERSHOOT <= end && written + literals + OVERSHOOT <= size) {
      to.setInt32(written, from.getInt32(at, true), true);
      for (let n = 4; n < literals; n += 4) to.setInt32(written + n, from.getInt32(at + n, true), true);
    } else {
      if (at + literals > end) break;
      if (written + literals > size) throw overfull(size);
      for (let n = 0; n < literals; n++) output[written + n] = block[at + n];
      if (at + literals === end) {
        if (written + literals === size) return sequence;
        throw damaged(`the LZ4 block holds ${written + literals} bytes, not the stated ${size}`);
      }
      if (at + literals + 2 > end) break;
    }
    at += literals;
    written += literals;

    const distance = from.getUint16(at, true);
    at += 2;
    if (distance === 0 || distance > written) {
      throw damaged(`the LZ4 block is damaged: after ${written} bytes it refers to ${distance} bytes back`);
    }
    let length = (token & LONG_LENGTH) + MIN_MATCH;
    if (length === LONG_LENGTH + MIN_MATCH) {
      do length += at < end ? block[at] : 0;
      while (block[at++] === 0xff);
    }
    const source = written - distance;
    if (distance >= 4 && written + length + OVERSHOOT <= size) {
      to.setInt32(written, to.getInt32(source, true), true);
      to.setInt32(written + 4, to.getInt32(source + 4, true), true);
      for (let n = 8; n < length; n += 4) to.setInt32(written + n, to.getInt32(source + n, true), true);
    } else {
      if (written + length > size) throw overfull(size);
      for (let n = 0; n < length; n++) output[written + n] = output[source + n];
    }
    written += length;
  }
  throw damaged(`the LZ4 block is cut short: its ${end} bytes end inside a sequence`);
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
