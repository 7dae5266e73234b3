import { viewOf } from '../../../../bytes/arrays';
import { damaged } from '../../../../bytes/errors';
import { type Coder, decodeBelow, NEW_VALUE, OVER_READ, type SymbolModel, streamRanOut } from '../compression/coder';

const MAGNITUDE_MODELS = 16;
const COUNT_BITS = 6;
const GAP_BITS = 8;
/** The last four codes of each stand for long runs. */
const LONG_COUNTS = [128, 256, 512, 1024];
const LONG_GAPS = [512, 1024, 2048, 3072];

/** Reads the bands of one colour plane, from an arithmetic stream and a stream of plain bits side by side. */
export class BandReader {
  private readonly plain: DataView;
  private readonly bitEnd: number;
  private bitPosition = 0;

  constructor(
    private readonly coder: Coder,
    plainBits: Uint8Array,
  ) {
    const padded = new Uint8Array(plainBits.length + OVER_READ + 4);
    padded.set(plainBits);
    this.plain = viewOf(padded);
    this.bitEnd = (plainBits.length + OVER_READ) * 8;
  }

  /** The smallest picture. Each sample is a difference from its neighbours. */
  base(width: number, height: number): Int16Array {
    const band = new Int16Array(width * height);
    if (this.bits(1)) return band.fill(this.bits(16));
    const bound = this.bits(16) + 1;
    const model = this.coder.newModel(bound, bound);
    band[0] = this.bits(16);
    for (let at = 1; at < band.length; at++) {
      const left = band[at % width === 0 ? at - width : at - 1];
      const upper = at < width ? left : band[at - width];
      band[at] = Math.trunc((left + upper) / 2) + this.signed(decodeBelow(this.coder, model, bound));
    }
    return band;
  }

  /** Runs of samples alternate with gaps of zeros. */
  detail(width: number, height: number): Int16Array {
    const { coder } = this;
    const band = new Int16Array(width * height);
    const quantum = this.bits(16);
    if (this.bits(1)) return band.fill(this.bits(16) * quantum);
    const bound = this.bits(16) + 1;
    const magnitudes = Array.from({ length: MAGNITUDE_MODELS }, () => coder.newModel(bound, bound));
    const counts = coder.newModel(1 << COUNT_BITS, 1 << COUNT_BITS);
    const gaps = coder.newModel(1 << GAP_BITS, 1 << GAP_BITS);
    band[0] = this.signed(coder.uniform(bound)) * quantum;
    for (let at = 1; at < band.length;) {
      const count = this.runLength(counts, COUNT_BITS, LONG_COUNTS);
      const gap = this.runLength(gaps, GAP_BITS, LONG_GAPS);
      if (count === 0 && gap === 0) throw damaged('the packed pixels hold an empty run, and would never end');
      for (const end = Math.min(at + count, band.length); at < end; at++) {
        const context = Math.min(MAGNITUDE_MODELS - 1, 32 - Math.clz32(neighbourSum(band, at, width) >> 2));
        band[at] = this.signed(decodeBelow(coder, magnitudes[context], bound)) * quantum;
      }
      if (gap > 0) at += gap + 2;
    }
    return band;
  }

  private runLength(model: SymbolModel, bitCount: number, longRuns: readonly number[]): number {
    const known = model.decode();
    const code = known === NEW_VALUE ? model.learn(this.bits(bitCount)) : known;
    const firstLong = (1 << bitCount) - longRuns.length;
    return code < firstLong ? code : longRuns[code - firstLong];
  }

  private signed(magnitude: number): number {
    return magnitude !== 0 && this.bits(1) ? -magnitude : magnitude;
  }

  private bits(count: number): number {
    const position = this.bitPosition;
    this.bitPosition += count;
    if (this.bitPosition > this.bitEnd) throw streamRanOut();
    return (this.plain.getInt32(position >>> 3, true) >> (position & 7)) & ((1 << count) - 1);
  }
}

/** The magnitudes to the left, upper left, above and upper right, with stand-ins along the edges. */
function neighbourSum(band: Int16Array, at: number, width: number): number {
  const x = at % width;
  const left = Math.abs(band[at - 1]);
  if (at < width) return 2 * left + Math.abs(band[Math.max(0, x - 2)]) + Math.abs(band[Math.max(0, x - 3)]);
  const upper = Math.abs(band[at - width]);
  if (x === 0) return 3 * upper + (width > 1 ? Math.abs(band[at - width + 1]) : upper);
  return left + upper + Math.abs(band[at - width - 1]) + (x < width - 1 ? Math.abs(band[at - width + 1]) : left);
}
