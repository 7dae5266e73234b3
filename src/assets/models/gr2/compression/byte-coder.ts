import { type Coder, NEW_VALUE, OVER_READ, type SymbolModel, SymbolSlots, streamRanOut } from './coder';

const REFILL_AT = 1 << 23;
/** What a model's boundaries add up to. */
const SCALE = 16384;

/** Oodle1's arithmetic decoder, which takes in a byte at a time. */
export class ByteCoder implements Coder {
  private code: number;
  private range = 128;
  private unit = 1;
  private position = 0;
  private readonly stream: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.stream = new Uint8Array(bytes.length + OVER_READ);
    this.stream.set(bytes);
    this.code = this.stream[0] >> 1;
  }

  newModel(capacity: number, alphabet: number): SymbolModel {
    return new ByteModel(this, capacity, alphabet);
  }

  uniform(total: number): number {
    const value = this.peek(total);
    this.take(value, value + 1, total);
    return value;
  }

  peek(total: number): number {
    const { stream } = this;
    while (this.range <= REFILL_AT) {
      if (this.position + 1 >= stream.length) throw streamRanOut();
      this.code = this.code * 256 + (((stream[this.position] & 1) << 7) | (stream[++this.position] >> 1));
      this.range *= 256;
    }
    this.unit = Math.floor(this.range / total);
    return Math.min((this.code / this.unit) | 0, total - 1);
  }

  take(start: number, end: number, total: number): void {
    const skipped = this.unit * start;
    this.code -= skipped;
    this.range = end < total ? this.unit * (end - start) : this.range - skipped;
  }
}

/** Decodes by a table of boundaries that is rebuilt only now and then, and so may lack the newest values. */
class ByteModel extends SymbolSlots implements SymbolModel {
  private bounds = Int32Array.of(0, SCALE);
  private slotsInTable = 1;
  private step = 4;
  private rebuildAt = 8;
  private readonly decayAt: number;
  private readonly maxStep: number;

  constructor(
    private readonly coder: ByteCoder,
    capacity: number,
    alphabet: number,
  ) {
    super(capacity, 4);
    this.decayAt = Math.max(256, Math.min(32 * (alphabet - 1), 15160));
    this.maxStep = alphabet <= 65 ? 128 : Math.min(2 * (alphabet - 1), (this.decayAt >> 1) - 32);
  }

  decode(): number {
    if (this.total >= this.rebuildAt) this.rebuild();
    const { coder, bounds, slotsInTable } = this;
    const target = coder.peek(SCALE);
    let slot = 0;
    for (let after = slotsInTable; after - slot > 1;) {
      const middle = (slot + after) >> 1;
      if (bounds[middle] <= target) slot = middle;
      else after = middle;
    }
    coder.take(bounds[slot], bounds[slot + 1], SCALE);
    this.weights[slot]++;
    this.total++;
    if (slot > 0) return this.values[slot];
    if (this.last < slotsInTable || coder.uniform(2) === 0) return NEW_VALUE;
    slot = slotsInTable + coder.uniform(this.last + 1 - slotsInTable);
    this.weights[slot] += 2;
    this.total += 2;
    return this.values[slot];
  }

  private rebuild(): void {
    if (this.rebuildAt >= this.decayAt) {
      this.halve(1);
      this.swapHeaviestWith(this.last);
    }
    const { weights, last } = this;
    if (this.bounds.length < last + 2) this.bounds = new Int32Array(weights.length + 1);
    const { bounds } = this;
    const eighthsPerWeight = ((SCALE * 8) / this.total) | 0;
    for (let slot = 0; slot < last; slot++) bounds[slot + 1] = bounds[slot] + ((weights[slot] * eighthsPerWeight) >> 3);
    bounds[last + 1] = SCALE;
    this.slotsInTable = last + 1;
    const canDouble = this.step <= this.maxStep >> 1;
    if (canDouble) this.step *= 2;
    this.rebuildAt = this.total + (canDouble ? this.step : this.maxStep);
  }
}
