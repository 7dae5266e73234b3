import { unsupported } from '../bytes/errors';
import type { InflateEnd } from './zlib';

// A bzip2 decoder. The format is described in https://github.com/dsnet/compress/blob/master/doc/bzip2-format.pdf
// It is made for many small streams: nothing is allocated per stream, and a block costs only as much as it holds.

const STREAM_MAGIC = 0x425a68;
const BLOCK_MAGIC = [0x314159, 0x265359];
const END_MAGIC = [0x177245, 0x385090];
const BLOCK_SIZE_UNIT = 100_000;
const MAX_BLOCK_SIZE = 9 * BLOCK_SIZE_UNIT;

const MAX_CODES = 6;
const MAX_SYMBOLS = 258;
const MAX_WIDTH = 20;
/** A selector chooses the Huffman code for this many symbols. */
const GROUP_SIZE = 50;
/** Codes up to this width are found in one step. */
const QUICK_BITS = 9;
/** An item of a lookup table is a symbol, then this many bits for its code's width. */
const WIDTH_BITS = 5;
/** The two lowest symbols spell out the length of a run. */
const RUN_B = 1;
/** After this many equal bytes comes a count of further ones. */
const RUN_THRESHOLD = 4;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

/** Each holds a byte of the block, and above it the position of the next one in the original order. */
const links = new Int32Array(MAX_BLOCK_SIZE);
const byteCounts = new Int32Array(256);
const recentBytes = new Uint8Array(256);
const selectors = new Uint8Array(1 << 15);
const widths = new Uint8Array(MAX_SYMBOLS);
const nextRanks = new Int32Array(MAX_WIDTH + 1);

/** A canonical Huffman code. */
class Code {
  readonly quick = new Uint16Array(1 << QUICK_BITS);
  private readonly ranked = new Uint16Array(MAX_SYMBOLS);
  /** For each width, the code after its last one, and the offset from a code to its rank. */
  private readonly limits = new Int32Array(MAX_WIDTH + 1);
  private readonly rankOffsets = new Int32Array(MAX_WIDTH + 1);

  /** Takes the first `symbolCount` of `widths`. False if they ask for more codes than there are. */
  build(symbolCount: number): boolean {
    const { quick, ranked, limits, rankOffsets } = this;
    limits.fill(0);
    for (let symbol = 0; symbol < symbolCount; symbol++) limits[widths[symbol]]++;
    for (let width = 1, code = 0, rank = 0; width <= MAX_WIDTH; width++) {
      const count = limits[width];
      nextRanks[width] = rank;
      rankOffsets[width] = rank - code;
      limits[width] = code + count;
      if (code + count > 1 << width) return false;
      code = (code + count) << 1;
      rank += count;
    }
    for (let symbol = 0; symbol < symbolCount; symbol++) ranked[nextRanks[widths[symbol]]++] = symbol;
    let index = 0;
    for (let rank = 0; rank < symbolCount && widths[ranked[rank]] <= QUICK_BITS; rank++) {
      const width = widths[ranked[rank]];
      const item = (ranked[rank] << WIDTH_BITS) | width;
      for (const end = index + (1 << (QUICK_BITS - width)); index < end; index++) quick[index] = item;
    }
    quick.fill(0, index);
    return true;
  }

  /** The item for the next `MAX_WIDTH` bits where `quick` has none, or 0. */
  findLong(bits: number): number {
    for (let width = QUICK_BITS + 1; width <= MAX_WIDTH; width++) {
      const code = bits >> (MAX_WIDTH - width);
      if (code < this.limits[width]) return (this.ranked[code + this.rankOffsets[width]] << WIDTH_BITS) | width;
    }
    return 0;
  }
}

const codes = Array.from({ length: MAX_CODES }, () => new Code());

/** Reads from the high bit down, and gives zeros past the end. */
class Bits {
  at = 0;
  buffer = 0;
  available = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isOverrun(): boolean {
    return (this.at - this.bytes.length) * 8 > this.available;
  }

  /** Up to 24 bits. */
  take(count: number): number {
    for (; this.available < count; this.available += 8, this.at++) {
      this.buffer = (this.buffer << 8) | (this.at < this.bytes.length ? this.bytes[this.at] : 0);
    }
    this.available -= count;
    return (this.buffer >> this.available) & ((1 << count) - 1);
  }
}

/** Unpacks as much of one stream as fits into `output`. A wrong checksum counts as `damaged`. */
export function unpackBzip2(packed: Uint8Array, output: Uint8Array): { end: InflateEnd; written: number } {
  const bits = new Bits(packed);
  const level = bits.take(24) === STREAM_MAGIC ? bits.take(8) - 0x30 : 0;
  let written = 0;
  let streamCrc = 0;
  while (level >= 1 && level <= 9) {
    const magic = [bits.take(24), bits.take(24)];
    const crc = (bits.take(16) << 16) | bits.take(16);
    if (magic[0] === END_MAGIC[0] && magic[1] === END_MAGIC[1] && crc === streamCrc)
      return { end: 'complete', written };
    if (magic[0] !== BLOCK_MAGIC[0] || magic[1] !== BLOCK_MAGIC[1]) break;
    if (bits.take(1)) throw unsupported('the bzip2 stream has a randomised block, which only bzip2 0.9.0 wrote');
    const origin = bits.take(24);
    const length = readBlock(bits, level * BLOCK_SIZE_UNIT);
    if (origin >= length || bits.isOverrun) break;
    const block = writeBlock(origin, length, output, written);
    if (block.crc !== crc) break;
    if (block.end > output.length) return { end: 'full', written: output.length };
    written = block.end;
    streamCrc = ((streamCrc << 1) | (streamCrc >>> 31)) ^ crc;
  }
  return { end: bits.isOverrun ? 'cut' : 'damaged', written };
}

/** Reads a block's bytes, still in sorted order, into `links`. Returns how many, or 0 if it is damaged. */
function readBlock(bits: Bits, capacity: number): number {
  let byteCount = 0;
  for (let rows = bits.take(16), row = 0; row < 16; row++) {
    const used = rows & (0x8000 >> row) ? bits.take(16) : 0;
    for (let column = 0; column < 16; column++)
      if (used & (0x8000 >> column)) recentBytes[byteCount++] = row * 16 + column;
  }
  const codeCount = bits.take(3);
  const groupCount = bits.take(15);
  if (byteCount === 0 || codeCount < 2 || codeCount > MAX_CODES || !readSelectors(bits, codeCount, groupCount))
    return 0;
  const symbolCount = byteCount + 2;
  for (let code = 0; code < codeCount; code++) {
    for (let symbol = 0, width = bits.take(5); symbol < symbolCount; symbol++) {
      while (bits.take(1)) width += bits.take(1) ? -1 : 1;
      if (width < 1 || width > MAX_WIDTH) return 0;
      widths[symbol] = width;
    }
    if (!codes[code].build(symbolCount)) return 0;
  }
  return readSymbols(bits, groupCount, symbolCount - 1, capacity);
}

function readSelectors(bits: Bits, codeCount: number, groupCount: number): boolean {
  // The codes by how recently they were used, four bits each.
  let recent = 0x543210;
  for (let group = 0; group < groupCount; group++) {
    let shift = 0;
    while (bits.take(1)) shift += 4;
    if (shift >= codeCount * 4) return false;
    selectors[group] = (recent >> shift) & 15;
    recent = (recent & (-16 << shift)) | ((recent & ((1 << shift) - 1)) << 4) | selectors[group];
  }
  return true;
}

function readSymbols(bits: Bits, groupCount: number, endSymbol: number, capacity: number): number {
  const { bytes } = bits;
  let { at, buffer, available } = bits;
  let length = 0;
  let run = 0;
  let runWeight = 1;
  byteCounts.fill(0);
  for (let group = 0; group < groupCount; group++) {
    const code = codes[selectors[group]];
    const { quick } = code;
    for (let left = GROUP_SIZE; left > 0; left--) {
      for (; available < MAX_WIDTH; available += 8, at++) buffer = (buffer << 8) | (at < bytes.length ? bytes[at] : 0);
      const item =
        quick[(buffer >> (available - QUICK_BITS)) & ((1 << QUICK_BITS) - 1)] ||
        code.findLong((buffer >> (available - MAX_WIDTH)) & ((1 << MAX_WIDTH) - 1));
      if (item === 0) return 0;
      available -= item & ((1 << WIDTH_BITS) - 1);
      const symbol = item >> WIDTH_BITS;
      if (symbol <= RUN_B) {
        run += runWeight << symbol;
        runWeight <<= 1;
        if (length + run > capacity) return 0;
        continue;
      }
      if (run > 0) {
        const repeated = recentBytes[0];
        byteCounts[repeated] += run;
        for (; run > 0; run--) links[length++] = repeated;
        runWeight = 1;
      }
      if (symbol === endSymbol) {
        bits.at = at;
        bits.buffer = buffer;
        bits.available = available;
        return length;
      }
      if (length === capacity) return 0;
      const byte = moveToFront(symbol - 1);
      byteCounts[byte]++;
      links[length++] = byte;
    }
  }
  return 0;
}

const recentWords = new Int32Array(recentBytes.buffer);

/** Shifts the bytes ahead of `rank` by whole words. */
function moveToFront(rank: number): number {
  const byte = recentBytes[rank];
  const lastWord = rank >> 2;
  let carried = byte;
  for (let index = 0; index < lastWord; index++) {
    const word = recentWords[index];
    recentWords[index] = (word << 8) | carried;
    carried = word >>> 24;
  }
  const word = recentWords[lastWord];
  const kept = -256 << ((rank & 3) * 8);
  recentWords[lastWord] = (word & kept) | (((word << 8) | carried) & ~kept);
  return byte;
}

/** Undoes the sorting and the runs. `end` may lie past the output, which is then full. */
function writeBlock(origin: number, length: number, output: Uint8Array, start: number): { end: number; crc: number } {
  for (let byte = 0, first = 0; byte < 256; byte++) {
    const count = byteCounts[byte];
    byteCounts[byte] = first;
    first += count;
  }
  for (let index = 0; index < length; index++) links[byteCounts[links[index] & 0xff]++] |= index << 8;

  let end = start;
  let crc = -1;
  let link = links[origin];
  for (let left = length, previous = -1, equal = 0; left > 0; left--) {
    link = links[link >> 8];
    const byte = link & 0xff;
    if (equal === RUN_THRESHOLD) {
      for (let count = byte; count > 0; count--) {
        output[end++] = previous;
        crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ previous];
      }
      equal = 0;
      continue;
    }
    // The run grows if the byte repeats the last one, and else starts again at one. A branch here would be mispredicted.
    equal = (equal & (((byte ^ previous) - 1) >> 31)) + 1;
    previous = byte;
    output[end++] = byte;
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte];
  }
  return { end, crc: ~crc };
}
