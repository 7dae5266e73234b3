import { type Bytes, viewOf } from '../../../../bytes/arrays';
import { damaged } from '../../../../bytes/errors';
import { type Coder, decodeBelow } from './coder';

/** Where the 32-bit, the 16-bit and the 8-bit data of a section end. */
export type BlockEnds = readonly [number, number, number];

export interface BlockHeader {
  alphabet: number;
  window: number;
  distinctLiterals: number;
  /** About the high parts of distances; each codec reads it in its own way. */
  highField: number;
}

/** What sets Oodle0 and Oodle1 apart within a block. */
export interface BlockReader {
  literal(position: number): number;
  /** `reach` is how far back a copy may start. */
  distance(reach: number): number;
}

const HEADER_SIZE = 12;
const STREAM_START = 3 * HEADER_SIZE;
const LENGTH_CODES = 65;
const FIRST_LONG_CODE = 61;
const LONG_LENGTHS = [128, 192, 256, 512];

/** LZ77 in three blocks. Each has fresh models, but one coder runs through all of them. */
export function unpackBlocks(
  stored: Bytes,
  ends: BlockEnds,
  littleEndian: boolean,
  StreamCoder: new (stream: Uint8Array) => Coder,
  Block: new (coder: Coder, header: BlockHeader) => BlockReader,
): Bytes {
  if (stored.length < STREAM_START) {
    throw damaged(`its block headers take ${STREAM_START} bytes, but only ${stored.length} are stored`);
  }
  if (ends[0] > ends[1] || ends[1] > ends[2]) throw damaged(`its blocks end at ${ends.join(', ')}, out of order`);
  const view = viewOf(stored);
  const coder = new StreamCoder(stored.subarray(STREAM_START));
  const output = new Uint8Array(ends[2]);
  ends.forEach((end, block) => {
    const start = ends[block - 1] ?? 0;
    if (start === end) return;
    const [sizes, counts, lengthCounts] = [0, 4, 8].map((at) => view.getUint32(block * HEADER_SIZE + at, littleEndian));
    const window = sizes >>> 9;
    const header = { alphabet: sizes & 511, window, distinctLiterals: counts & 511, highField: counts >>> 9 };
    unpackBlock(coder, new Block(coder, header), lengthCounts, window, output, start, end);
  });
  return output;
}

function unpackBlock(
  coder: Coder,
  reader: BlockReader,
  lengthCounts: number,
  window: number,
  output: Bytes,
  start: number,
  end: number,
): void {
  // One model for each previous code. Their capacities are four bytes, the highest for the first 16 codes.
  const lengthModels = Array.from({ length: LENGTH_CODES }, (_, previous) =>
    coder.newModel((lengthCounts >>> (24 - 8 * Math.min(3, previous >> 4))) & 255, LENGTH_CODES),
  );
  for (let at = start, code = 0; at < end;) {
    code = decodeBelow(coder, lengthModels[code], LENGTH_CODES);
    if (code === 0) {
      output[at] = reader.literal(at);
      at++;
      continue;
    }
    const length = code < FIRST_LONG_CODE ? code + 1 : LONG_LENGTHS[code - FIRST_LONG_CODE];
    const distance = reader.distance(Math.min(window, at - start));
    if (distance > at || at + length > end) {
      throw damaged(`at byte ${at} it copies ${length} bytes from ${distance} back, in a block that ends at ${end}`);
    }
    for (const stop = at + length; at < stop; at++) output[at] = output[at - distance];
  }
}
