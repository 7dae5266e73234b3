import { damaged } from '../../../../bytes/errors';

/** Real streams are read up to 4 bytes past their end, where they count as zeros. */
export const OVER_READ = 8;

export const streamRanOut = (): Error => damaged('the packed data ends before all of it is decoded');

const modelOverflow = (capacity: number): Error =>
  damaged(`the packed data holds more than the ${capacity} distinct values that it announces`);

/** What `SymbolModel.decode` gives for a value that it has not met yet. */
export const NEW_VALUE = -1;

/** An adaptive model: it learns the values of a stream, and how common each is. */
export interface SymbolModel {
  /** After `NEW_VALUE`, the caller reads the value and hands it to `learn`. */
  decode(): number;
  learn(value: number): number;
}

/** An arithmetic decoder. Sections and textures both come in the coder of Oodle0 or of Oodle1. */
export interface Coder {
  /** A value below `total`, all being equally likely. */
  uniform(total: number): number;
  /** For up to `capacity` distinct values out of `alphabet`. */
  newModel(capacity: number, alphabet: number): SymbolModel;
}

/** The next value of a model whose new values are spelled out below `bound`. */
export function decodeBelow(coder: Coder, model: SymbolModel, bound: number): number {
  const value = model.decode();
  if (value !== NEW_VALUE) return value;
  if (bound === 0) throw damaged('the packed data holds a value of a kind that it announces none of');
  return model.learn(coder.uniform(bound));
}

/** The values that a model knows, with their weights. Slot 0 is the escape, which announces a new value. */
export class SymbolSlots {
  weights = new Int32Array(16);
  values = new Int32Array(16);
  /** The number of slots beside the escape. */
  last = 0;
  total: number;

  constructor(
    protected readonly capacity: number,
    escapeWeight: number,
  ) {
    this.weights[0] = escapeWeight;
    this.values[0] = NEW_VALUE;
    this.total = escapeWeight;
  }

  learn(value: number): number {
    if (this.last >= this.capacity) throw modelOverflow(this.capacity);
    if (++this.last === this.weights.length) {
      this.weights = doubled(this.weights);
      this.values = doubled(this.values);
    }
    this.weights[this.last] = 2;
    this.values[this.last] = value;
    this.total += 2;
    if (this.last === this.capacity) {
      this.total -= this.weights[0];
      this.weights[0] = 0;
    }
    return value;
  }

  /** Halves all weights and forgets the values left with none. An escape that is needed keeps `escapeWeight`. */
  protected halve(escapeWeight: number): void {
    const { weights, values } = this;
    weights[0] >>= 1;
    this.total = 0;
    for (let slot = 1; slot <= this.last;) {
      if (weights[slot] > 1) {
        weights[slot] >>= 1;
        this.total += weights[slot++];
      } else {
        weights[slot] = weights[this.last];
        values[slot] = values[this.last--];
      }
    }
    if (this.last < this.capacity && weights[0] === 0) weights[0] = escapeWeight;
    this.total += weights[0];
  }

  protected swapHeaviestWith(target: number): void {
    if (this.last === 0) return;
    const { weights, values } = this;
    let heaviest = 1;
    for (let slot = 2; slot <= this.last; slot++) if (weights[slot] > weights[heaviest]) heaviest = slot;
    [weights[heaviest], weights[target]] = [weights[target], weights[heaviest]];
    [values[heaviest], values[target]] = [values[target], values[heaviest]];
  }
}

function doubled(numbers: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(numbers.length * 2);
  grown.set(numbers);
  return grown;
}
