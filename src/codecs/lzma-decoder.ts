import type { Bytes } from '../bytes/arrays';
import { damagedAfter, type RummageError } from '../bytes/errors';

// LZMA has no checksum. Damage shows only in a stream that runs out, or whose range coder does not end at zero.
// The lzma1 library tests neither, and returns invented bytes for the rest of a cut stream.

const PROBABILITY_BITS = 11;
const ADAPTATION_SHIFT = 5;
const CERTAIN = 1 << PROBABILITY_BITS;
const SIGN_BIT = 1 << 31;

const STATES = 12;
/** The states below this follow a literal. */
const LITERAL_STATES = 7;
const STATE_AFTER_LITERAL = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5];
const POSITION_STATES = 16;
const MIN_MATCH = 2;
const END_MARKER = 0xffffffff;

/** From this slot on, the middle bits of a distance have no model. */
const FIRST_DIRECT_SLOT = 14;
const SLOT_BITS = 6;
const ALIGN_BITS = 4;
const LENGTH_CLASSES = 4;

/** A length model: two choices, trees of 3 bits for short and for medium lengths by position, a tree of 8 for long. */
const SHORT_LENGTHS = 2;
const MEDIUM_LENGTHS = SHORT_LENGTHS + POSITION_STATES * 8;
const LONG_LENGTHS = MEDIUM_LENGTHS + POSITION_STATES * 8;
const LENGTH_MODEL_SIZE = LONG_LENGTHS + 256;
const LITERAL_MODEL_SIZE = 0x300;

/** Where each model starts in the one array of probabilities. */
const IS_MATCH = 0;
const IS_LONG_REPEAT = IS_MATCH + STATES * POSITION_STATES;
const IS_REPEAT = IS_LONG_REPEAT + STATES * POSITION_STATES;
/** Three rows: whether the repeated distance is older than the first, the second, the third. */
const IS_OLDER = IS_REPEAT + STATES;
const SLOTS = IS_OLDER + 3 * STATES;
const NEAR_DISTANCES = SLOTS + (LENGTH_CLASSES << SLOT_BITS);
const ALIGN = NEAR_DISTANCES + 128;
const MATCH_LENGTHS = ALIGN + (1 << ALIGN_BITS);
const REPEAT_LENGTHS = MATCH_LENGTHS + LENGTH_MODEL_SIZE;
const LITERALS = REPEAT_LENGTHS + LENGTH_MODEL_SIZE;

const [RANGE, CODE] = [0, 1];

class RangeDecoder {
  private position = 0;
  private readonly probabilities: Uint16Array;
  /** These are unsigned, but are held as signed words, for which JavaScript engines allocate nothing. */
  private readonly registers = Int32Array.of(-1, 0);

  constructor(
    private readonly input: Uint8Array,
    modelsSize: number,
  ) {
    this.probabilities = new Uint16Array(modelsSize).fill(CERTAIN / 2);
    for (let i = 0; i < 5; i++) this.registers[CODE] = (this.registers[CODE] << 8) | this.nextByte();
  }

  get hasRunOut(): boolean {
    return this.position > this.input.length;
  }

  get isAtCleanEnd(): boolean {
    return this.registers[CODE] === 0;
  }

  bit(model: number): number {
    const { probabilities, registers } = this;
    const probability = probabilities[model];
    const range = registers[RANGE];
    const code = registers[CODE];
    const bound = Math.imul(range >>> PROBABILITY_BITS, probability);
    if ((code ^ SIGN_BIT) < (bound ^ SIGN_BIT)) {
      probabilities[model] = probability + ((CERTAIN - probability) >> ADAPTATION_SHIFT);
      this.narrow(bound, code);
      return 0;
    }
    probabilities[model] = probability - (probability >> ADAPTATION_SHIFT);
    this.narrow((range - bound) | 0, (code - bound) | 0);
    return 1;
  }

  /** The highest bit first. */
  tree(model: number, bits: number): number {
    let node = 1;
    for (let i = 0; i < bits; i++) node = (node << 1) | this.bit(model + node);
    return node - (1 << bits);
  }

  /** The lowest bit first. */
  reverseTree(model: number, bits: number): number {
    let value = 0;
    for (let i = 0, node = 1; i < bits; i++) {
      const bit = this.bit(model + node);
      node = (node << 1) | bit;
      value |= bit << i;
    }
    return value;
  }

  /** After a match, a literal is coded against the byte that would have continued it, as long as they agree. */
  matchedLiteral(model: number, expected: number): number {
    let node = 1;
    for (let shift = 7, agrees = true; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      const bit = this.bit(model + node + (agrees ? (1 + expectedBit) << 8 : 0));
      agrees &&= bit === expectedBit;
      node = (node << 1) | bit;
    }
    return node & 0xff;
  }

  length(model: number, positionState: number): number {
    if (!this.bit(model)) return MIN_MATCH + this.tree(model + SHORT_LENGTHS + positionState * 8, 3);
    if (!this.bit(model + 1)) return MIN_MATCH + 8 + this.tree(model + MEDIUM_LENGTHS + positionState * 8, 3);
    return MIN_MATCH + 16 + this.tree(model + LONG_LENGTHS, 8);
  }

  /** One less than how far back a match of this length starts. */
  distance(length: number): number {
    const slot = this.tree(SLOTS + (Math.min(length - MIN_MATCH, LENGTH_CLASSES - 1) << SLOT_BITS), SLOT_BITS);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < FIRST_DIRECT_SLOT) return base + this.reverseTree(NEAR_DISTANCES + base - slot, bits);
    return (base | (this.directBits(bits - ALIGN_BITS) << ALIGN_BITS) | this.reverseTree(ALIGN, ALIGN_BITS)) >>> 0;
  }

  private directBits(bits: number): number {
    let value = 0;
    for (let i = 0; i < bits; i++) {
      const half = this.registers[RANGE] >>> 1;
      const code = this.registers[CODE];
      const bit = code >>> 0 >= half ? 1 : 0;
      this.narrow(half, bit ? (code - half) | 0 : code);
      value = (value << 1) | bit;
    }
    return value;
  }

  private narrow(range: number, code: number): void {
    const needsByte = range >>> 24 === 0;
    this.registers[RANGE] = needsByte ? range << 8 : range;
    this.registers[CODE] = needsByte ? (code << 8) | this.nextByte() : code;
  }

  private nextByte(): number {
    return this.position++ < this.input.length ? this.input[this.position - 1] : 0;
  }
}

/** Fills `output`, or the start of it where an end marker comes first, and returns what was filled. */
export function decodeLzma(properties: number, stream: Uint8Array, output: Bytes): Bytes {
  const contextBits = properties % 9;
  const literalPositions = 1 << (Math.floor(properties / 9) % 5);
  const positionMask = (1 << Math.floor(properties / 45)) - 1;
  const coder = new RangeDecoder(stream, LITERALS + (literalPositions << contextBits) * LITERAL_MODEL_SIZE);
  /** The last four distances, the latest first. */
  const recent = new Uint32Array(4);
  let state = 0;
  let written = 0;

  while (written < output.length || !coder.isAtCleanEnd || coder.hasRunOut) {
    const positionState = written & positionMask;
    if (!coder.bit(IS_MATCH + state * POSITION_STATES + positionState)) {
      const previous = written > 0 ? output[written - 1] : 0;
      const context = ((written & (literalPositions - 1)) << contextBits) + (previous >> (8 - contextBits));
      const model = LITERALS + context * LITERAL_MODEL_SIZE;
      const literal =
        state < LITERAL_STATES ? coder.tree(model, 8) : coder.matchedLiteral(model, output[written - recent[0] - 1]);
      if (coder.hasRunOut || written === output.length) throw faultOf(coder, output, written);
      output[written++] = literal;
      state = STATE_AFTER_LITERAL[state];
      continue;
    }

    const followsLiteral = state < LITERAL_STATES;
    let length = 1;
    if (coder.bit(IS_REPEAT + state)) {
      let age = 0;
      while (age < 3 && coder.bit(IS_OLDER + age * STATES + state)) age++;
      moveToFront(recent, age, recent[age]);
      const isLong = age > 0 || coder.bit(IS_LONG_REPEAT + state * POSITION_STATES + positionState);
      if (isLong) length = coder.length(REPEAT_LENGTHS, positionState);
      state = followsLiteral ? (isLong ? 8 : 9) : 11;
    } else {
      length = coder.length(MATCH_LENGTHS, positionState);
      moveToFront(recent, 3, coder.distance(length));
      state = followsLiteral ? 7 : 10;
      if (recent[0] === END_MARKER && coder.isAtCleanEnd && !coder.hasRunOut) break;
    }
    const end = written + length;
    if (coder.hasRunOut || recent[0] >= written || end > output.length) throw faultOf(coder, output, written);
    for (let from = written - recent[0] - 1; written < end;) output[written++] = output[from++];
  }
  return output.subarray(0, written);
}

/** Puts `distance` first, in place of the one that stood at `age`. */
function moveToFront(recent: Uint32Array, age: number, distance: number): void {
  for (let i = age; i > 0; i--) recent[i] = recent[i - 1];
  recent[0] = distance;
}

function faultOf(coder: RangeDecoder, output: Bytes, written: number): RummageError {
  const fault = coder.hasRunOut ? 'cut short' : 'damaged';
  return damagedAfter(`the LZMA stream is ${fault} after ${written} of ${output.length} bytes`, output, written);
}
