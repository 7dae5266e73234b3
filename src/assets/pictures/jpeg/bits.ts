import { damaged } from '../../../bytes/errors';

const LONGEST_CODE = 16;
/** Codes up to this long are found with one look-up. */
const QUICK_BITS = 9;
export const FIRST_RESTART = 0xd0;
export const LAST_RESTART = 0xd7;

export interface HuffmanTable {
  /** By the next `QUICK_BITS` bits: length × 256 + symbol, or 0 for a longer code. */
  quick: Uint16Array;
  /** By length: the first code that is too great for it, and what to add to a code to find its symbol. */
  ends: Int32Array;
  offsets: Int32Array;
  symbols: Uint8Array;
}

/** `counts` says how many codes there are of each length from 1 to 16. */
export function buildHuffmanTable(counts: Uint8Array, symbols: Uint8Array): HuffmanTable {
  const quick = new Uint16Array(1 << QUICK_BITS);
  const ends = new Int32Array(LONGEST_CODE + 1);
  const offsets = new Int32Array(LONGEST_CODE + 1);
  for (let length = 1, code = 0, index = 0; length <= LONGEST_CODE; length++, code *= 2) {
    offsets[length] = index - code;
    for (let left = counts[length - 1]; left > 0; left--, code++, index++) {
      const spare = QUICK_BITS - length;
      if (spare >= 0) quick.fill((length << 8) | symbols[index], code << spare, (code + 1) << spare);
    }
    if (code > 1 << length) throw damaged('a Huffman table of the JPEG data has more codes than can exist');
    ends[length] = code;
  }
  return { quick, ends, offsets, symbols };
}

/** The bits of a scan, highest first. A marker ends them. */
export class ScanBits {
  private held = 0;
  private count = 0;
  /** How many of the held bits are zeros made up past the end, to look ahead with. */
  private invented = 0;

  constructor(
    private readonly data: Uint8Array,
    public position: number,
  ) {}

  read(length: number): number {
    if (this.count < length) this.fill();
    this.count -= length;
    return (this.held >> this.count) & ((1 << length) - 1);
  }

  /** A number of `length` bits, of which those that start with 0 are negative. */
  signed(length: number): number {
    const value = this.read(length);
    return value < (1 << length) >> 1 ? value + 1 - (1 << length) : value;
  }

  symbol({ quick, ends, offsets, symbols }: HuffmanTable): number {
    if (this.count < LONGEST_CODE) this.fill();
    const found = quick[(this.held >> (this.count - QUICK_BITS)) & ((1 << QUICK_BITS) - 1)];
    if (found !== 0) {
      this.count -= found >> 8;
      return found & 0xff;
    }
    for (let length = QUICK_BITS + 1; length <= LONGEST_CODE; length++) {
      const code = (this.held >> (this.count - length)) & ((1 << length) - 1);
      if (code < ends[length]) {
        this.count -= length;
        return symbols[code + offsets[length]];
      }
    }
    throw damaged(`the JPEG data has an unknown code near offset ${this.position}`);
  }

  /** Fails if more was read than there was. */
  checkEnd(): void {
    if (this.count < this.invented) throw damaged(`the JPEG data ends early, at offset ${this.position}`);
  }

  /** Moves past the restart marker that must come next. */
  restart(): void {
    this.checkEnd();
    while (this.data[this.position] === 0xff) this.position++;
    const marker = this.data[this.position++];
    if (!(marker >= FIRST_RESTART && marker <= LAST_RESTART)) {
      throw damaged(`the JPEG data lacks a restart marker near offset ${this.position}`);
    }
    this.count = this.invented = 0;
  }

  private fill(): void {
    const { data } = this;
    for (; this.count <= LONGEST_CODE; this.count += 8) {
      let byte = 0;
      // A data byte of FF is followed by 00.
      if (this.position < data.length && (data[this.position] !== 0xff || data[this.position + 1] === 0)) {
        byte = data[this.position];
        this.position += byte === 0xff ? 2 : 1;
      } else {
        this.invented += 8;
      }
      this.held = ((this.held & 0xffff) << 8) | byte;
    }
  }
}
