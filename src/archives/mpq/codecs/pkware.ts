import { viewOf } from '../../../bytes/arrays';
import { KiB } from '../../../bytes/limits';
import codes from './pkware-codes.json' with { type: 'json' };
import type { Unpacked } from './unpacked';

// The PKWARE Data Compression Library's "implode", which is not the ZIP method of that name.

export const END_LENGTH = 519;
/** A match of this length has only two low distance bits. */
const SHORTEST_MATCH = 2;
export const HEADER_BITS = 16;

const LENGTH_BITS = 15;
/** A length this short is found in the cached start of its table, and its distance lies within the same 25 bits. */
const USUAL_LENGTH_BITS = 10;
const DISTANCE_BITS = 8;
const LITERAL_BITS = 13;

/** Enters a code under every index that starts with it. An item is the value, then four bits for the code's width. */
function enter(table: Uint16Array, code: number, width: number, value: number): void {
  for (let index = code; index < table.length; index += 1 << width) table[index] = (value << 4) | width;
}

function lookupTable(bits: number, values: number[], widths: number[]): Uint16Array {
  const table = new Uint16Array(1 << bits);
  for (const [symbol, code] of values.entries()) enter(table, code, widths[symbol], symbol);
  return table;
}

const DISTANCES = lookupTable(DISTANCE_BITS, codes.distanceCodes, codes.distanceCodeBits);
const LITERALS = lookupTable(LITERAL_BITS, codes.asciiCodes, codes.asciiCodeBits);
/** A length's code and its extra bits in one step. */
const LENGTHS = new Uint16Array(1 << LENGTH_BITS);
for (const [symbol, code] of codes.lengthCodes.entries()) {
  const [width, extraBits] = [codes.lengthCodeBits[symbol], codes.lengthExtraBits[symbol]];
  for (let extra = 0; extra < 1 << extraBits; extra++) {
    enter(LENGTHS, code | (extra << width), width + extraBits, codes.lengthBase[symbol] + extra);
  }
}

/** The loop works on copies with room to spare, so that it reads and writes whole words without checks. */
const SLACK = END_LENGTH + 16;
const SCRATCH_SIZE = 64 * KiB;
const workArea = (size: number): { bytes: Uint8Array; view: DataView } => {
  const bytes = new Uint8Array(size + SLACK);
  return { bytes, view: viewOf(bytes) };
};
const [inputScratch, outputScratch] = [workArea(SCRATCH_SIZE), workArea(SCRATCH_SIZE)];
/** Bit positions must stay below 2^31. */
const MAX_INPUT = 2 ** 28 - SLACK;

export function explode(packed: Uint8Array, output: Uint8Array): Unpacked {
  const lowBits = packed[1];
  const isValid = packed[0] <= 1 && lowBits >= 4 && lowBits <= 6 && packed.length <= MAX_INPUT;
  if (!isValid) return { end: 'damaged', written: 0 };
  const input = packed.length > SCRATCH_SIZE ? workArea(packed.length) : inputScratch;
  const target = output.length > SCRATCH_SIZE ? workArea(output.length) : outputScratch;
  input.bytes.set(packed);
  input.bytes.fill(0, packed.length, packed.length + 8);
  const result = decode(input.view, packed.length * 8, target.view, output.length);
  output.set(target.bytes.subarray(0, result.written));
  return result;
}

function decode(input: DataView, bitCount: number, output: DataView, size: number): Unpacked {
  const hasCodedLiterals = input.getUint8(0) === 1;
  const lowBits = input.getUint8(1);
  let position = HEADER_BITS;
  let written = 0;
  while (written <= size) {
    const bits = input.getInt32(position >> 3, true) >> (position & 7);
    if ((bits & 1) === 0) {
      if (hasCodedLiterals) {
        const literal = LITERALS[(bits >> 1) & ((1 << LITERAL_BITS) - 1)];
        output.setUint8(written, literal >> 4);
        position += 1 + (literal & 15);
      } else {
        // A second literal comes along without a branch, unless the stream or the room ends before it.
        const second = (~bits >> 9) & ((position + 17 - bitCount) >>> 31) & ((written - size) >>> 31);
        output.setUint16(written, ((bits >> 1) & 0xff) | ((bits >> 2) & 0xff00), true);
        position += 9 + 9 * second;
        written += second;
      }
      if (position > bitCount) return { end: 'cut', written };
      written++;
      continue;
    }

    let lengthItem = LENGTHS[(bits >> 1) & ((1 << USUAL_LENGTH_BITS) - 1)];
    let distanceBits = bits >> (1 + (lengthItem & 15));
    if ((lengthItem & 15) > USUAL_LENGTH_BITS) {
      lengthItem = LENGTHS[(bits >> 1) & ((1 << LENGTH_BITS) - 1)];
      if (lengthItem >> 4 === END_LENGTH) return { end: 'complete', written };
      const next = position + 1 + (lengthItem & 15);
      distanceBits = input.getInt32(next >> 3, true) >> (next & 7);
    }
    const length = lengthItem >> 4;
    position += 1 + (lengthItem & 15);
    const distanceItem = DISTANCES[distanceBits & ((1 << DISTANCE_BITS) - 1)];
    const shift = length === SHORTEST_MATCH ? 2 : lowBits;
    const distance = ((distanceItem >> 4) << shift) + ((distanceBits >> (distanceItem & 15)) & ((1 << shift) - 1)) + 1;
    position += (distanceItem & 15) + shift;
    if (position > bitCount) return { end: 'cut', written };
    if (distance > written) return { end: 'damaged', written };

    const end = written + length;
    if (distance >= 4) {
      // Most matches are short, and a fixed eight bytes spare them a branch that is hard to predict.
      output.setInt32(written, output.getInt32(written - distance, true), true);
      output.setInt32(written + 4, output.getInt32(written + 4 - distance, true), true);
      for (let to = written + 8; to < end; to += 4) output.setInt32(to, output.getInt32(to - distance, true), true);
    } else if (distance === 1) {
      const repeated = Math.imul(output.getUint8(written - 1), 0x01010101);
      for (let to = written; to < end; to += 4) output.setInt32(to, repeated, true);
    } else {
      for (let to = written; to < end; to++) output.setUint8(to, output.getUint8(to - distance));
    }
    written = end;
  }
  return { end: 'full', written: size };
}
