import { type Coder, OVER_READ, type SymbolModel, SymbolSlots, streamRanOut } from './coder';

const MASK = 0x7fffffff;
const TOP_BIT = 0x40000000;
const RESCALE_AT = 16384;

const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) => {
  let mirrored = 0;
  for (let bit = 0; bit < 8; bit++) mirrored |= ((byte >> bit) & 1) << (7 - bit);
  return mirrored;
});

/** Oodle0's arithmetic decoder, which narrows an interval of 31 bits and widens it again bit by bit. */
export class BitCoder implements Coder {
  private low = 0;
  /** The interval's last value and the stream's value, both counted from `low`. */
  private span = MASK;
  private code = 0;
  private bitPosition = 0;
  private readonly bitEnd: number;
  /** Each byte is mirrored, so that a run of bits is one big-endian read. */
  private readonly stream: DataView;

  constructor(bytes: Uint8Array) {
    const mirrored = new Uint8Array(bytes.length + OVER_READ + 4);
    for (let at = 0; at < bytes.length; at++) mirrored[at] = MIRRORED[bytes[at]];
    this.stream = new DataView(mirrored.buffer);
    this.bitEnd = (bytes.length + OVER_READ) * 8;
    this.code = (this.bits(16) << 15) | this.bits(15);
  }

  newModel(capacity: number): SymbolModel {
    return new BitModel(this, capacity);
  }

  uniform(total: number): number {
    const value = this.peek(total);
    this.take(value, 1, total);
    return value;
  }

  /** The products pass 32 bits, but are exact as doubles. */
  peek(total: number): number {
    return (((this.code + 1) * total - 1) / (this.span + 1)) | 0;
  }

  take(start: number, width: number, total: number): void {
    const range = this.span + 1;
    const skipped = ((range * start) / total) | 0;
    const high = (this.low + Math.floor((range * (start + width)) / total) - 1) | 0;
    const low = (this.low + skipped) | 0;
    // All doublings at once: first the bits that both ends share, then those where they straddle the middle.
    const shared = Math.clz32(low ^ high) - 1;
    const shift = shared + Math.clz32(~(((low & ~high) << 2) << shared));
    this.low = (low << shift) & (TOP_BIT - 1);
    this.span = ((high - low) << shift) | ((1 << shift) - 1);
    this.code = ((this.code - skipped) << shift) | this.bits(shift);
  }

  /** Up to 25, which totals below 2^22 never exceed. */
  private bits(count: number): number {
    const position = this.bitPosition;
    this.bitPosition += count;
    if (this.bitPosition > this.bitEnd) throw streamRanOut();
    return ((this.stream.getInt32(position >>> 3) << (position & 7)) >>> 1) >> (31 - count);
  }
}

export class BitModel extends SymbolSlots implements SymbolModel {
  constructor(
    private readonly coder: BitCoder,
    capacity: number,
  ) {
    super(capacity, 3);
  }

  decode(): number {
    if (this.total >= RESCALE_AT) this.rescale();
    const { coder, weights, total } = this;
    const target = coder.peek(total);
    let slot = 0;
    let end = weights[0];
    while (end <= target) end += weights[++slot];
    const weight = weights[slot]++;
    coder.take(end - weight, weight, total);
    this.total++;
    return this.values[slot];
  }

  /** The encoder sums its slots in 16 groups, and moves the commonest value to the start of the last group. */
  rescale(): void {
    const slotCount = this.last + 1;
    let group = slotCount < 6 ? 0 : 1;
    while (group > 0 && 17 * group < slotCount) group *= 2;
    this.halve(2);
    this.swapHeaviestWith((group && Math.min(15, Math.floor(this.last / group)) * group) || 1);
  }
}
