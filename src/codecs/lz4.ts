import { compressBlock, compressBound, decompressBlock } from 'lz4js';
import type { Bytes } from '../bytes/arrays';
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

/**
 * Walks a block's sequences without copying, and fails unless they give exactly `size` bytes.
 * lz4js checks nothing itself. Returns where the last sequence starts.
 */
function checkBlock(block: Uint8Array, size: number): number {
  const end = block.length;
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
    at += literals;
    written += literals;
    if (at === end) {
      if (written !== size) throw damaged(`the LZ4 block holds ${written} bytes, not the stated ${size}`);
      return sequence;
    }
    if (at + 2 > end) break;

    const distance = block[at] | (block[at + 1] << 8);
    at += 2;
    if (distance === 0 || distance > written) {
      throw damaged(`the LZ4 block is damaged: after ${written} bytes it refers to ${distance} bytes back`);
    }
    written += (token & LONG_LENGTH) + MIN_MATCH;
    if ((token & LONG_LENGTH) === LONG_LENGTH) {
      do written += at < end ? block[at] : 0;
      while (block[at++] === 0xff);
    }
  }
  throw damaged(`the LZ4 block is cut short: its ${end} bytes end inside a sequence`);
}

/** Decodes one raw block, which must fill `output` exactly. */
export function decodeLz4Into(block: Uint8Array, output: Uint8Array): void {
  checkBlock(block, output.length);
  decompressBlock(block, output, 0, block.length, 0);
}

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
  let at = length === 0 ? 0 : checkBlock(block.subarray(0, length), shown);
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
