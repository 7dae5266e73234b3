import { type Match, type NextMatch, parseHex } from './pattern';

const BYTE_VALUES = 256;
const ANY_FORM = 0xff;
/** One bit of a byte for each place in the stride. */
const MAX_STRIDE = 8;

/** A run of characters, each of which has a few forms of one length: its cases, or what a wildcard allows. */
export class Needle {
  readonly length: number;
  /** By place and byte: a bit for each form that has this byte there. */
  private readonly forms: Uint8Array;
  /** `ANY_FORM` where a character starts. */
  private readonly restarts: Uint8Array;

  constructor(
    characters: readonly (readonly ArrayLike<number>[])[],
    readonly encoding?: string,
  ) {
    this.length = characters.reduce((sum, [form]) => sum + form.length, 0);
    this.forms = new Uint8Array(this.length * BYTE_VALUES);
    this.restarts = new Uint8Array(this.length);
    let place = 0;
    for (const forms of characters) {
      this.restarts[place] = ANY_FORM;
      forms.forEach((form, number) => {
        const bit = form.length === 1 ? 1 : 1 << number;
        for (let i = 0; i < form.length; i++) this.forms[(place + i) * BYTE_VALUES + form[i]] |= bit;
      });
      place += forms[0].length;
    }
  }

  isAt(bytes: Uint8Array, start: number): boolean {
    const { forms, restarts, length } = this;
    if (start < 0 || start + length > bytes.length) return false;
    for (let place = 0, possible = 0; place < length; place++) {
      possible = (possible | restarts[place]) & forms[place * BYTE_VALUES + bytes[start + place]];
      if (possible === 0) return false;
    }
    return true;
  }

  /** The bytes that may stand at a place: past the end, any. */
  bytesAt(place: number): number[] {
    const allowed = [];
    for (let byte = 0; byte < BYTE_VALUES; byte++) {
      if (place >= this.length || this.forms[place * BYTE_VALUES + byte]) allowed.push(byte);
    }
    return allowed;
  }
}

export const hexNeedle = (typed: string): Needle =>
  new Needle(parseHex(typed).map((allowed) => allowed.map((byte) => [byte])));

/**
 * Finds any of several needles in one pass. A needle of n bytes holds n - 1 pairs of neighbours, so it is enough to
 * look up one pair in every n - 1 bytes; the table tells where in a needle that pair could stand.
 */
export class Scanner {
  private readonly needles: Needle[];
  /** Where in the needles the stretch starts whose pairs are in the table, and how many pairs it has. */
  private readonly lead: number;
  private readonly stride: number;
  private readonly places = new Uint8Array(BYTE_VALUES * BYTE_VALUES);

  constructor(needles: readonly Needle[]) {
    this.needles = needles.toSorted((a, b) => b.length - a.length);
    ({ lead: this.lead, stride: this.stride } = chooseStretch(needles));
    for (const needle of needles) {
      for (let place = 0; place < this.stride; place++) {
        const seconds = needle.bytesAt(this.lead + place + 1);
        for (const first of needle.bytesAt(this.lead + place)) {
          for (const second of seconds) this.places[(first << 8) | second] |= 1 << place;
        }
      }
    }
  }

  readonly over =
    (bytes: Uint8Array): NextMatch =>
    (from) =>
      this.find(bytes, from);

  /** Finds the leftmost match, and the longest if several start there. */
  find(bytes: Uint8Array, from: number): Match | undefined {
    const { places, lead, stride } = this;
    const last = bytes.length - 1;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = from + lead + stride - 1; at < last; at += stride) {
      at = skipStrangers(view, at, last, stride, places);
      if (at >= last) break;
      for (let possible = places[view.getUint16(at)]; possible !== 0;) {
        const place = 31 - Math.clz32(possible);
        possible ^= 1 << place;
        const match = this.matchAt(bytes, at - place - lead);
        if (match) return match;
      }
    }
    // A stretch that ends its needle has no pair at the last byte.
    return last - lead >= from ? this.matchAt(bytes, last - lead) : undefined;
  }

  private matchAt(bytes: Uint8Array, start: number): Match | undefined {
    const { needles } = this;
    for (let i = 0; i < needles.length; i++) {
      const needle = needles[i];
      if (needle.isAt(bytes, start)) return { start, end: start + needle.length, encoding: needle.encoding };
    }
    return undefined;
  }
}

/** Skips to the next pair of bytes that some needle has. Most time is spent here, so it tests four at once. */
function skipStrangers(view: DataView, from: number, end: number, stride: number, places: Uint8Array): number {
  let at = from;
  for (const stop = end - 3 * stride; at < stop; at += 4 * stride) {
    const near = places[view.getUint16(at)] | places[view.getUint16(at + stride)];
    if ((near | places[view.getUint16(at + 2 * stride)] | places[view.getUint16(at + 3 * stride)]) !== 0) break;
  }
  while (at < end && places[view.getUint16(at)] === 0) at += stride;
  return at;
}

/** What checking a candidate costs, in table look-ups. */
const CHECK_COST = 20;
/** Zeros fill far more of a game's files than any other byte. */
const SHARE_OF_ZEROS = 0.3;
const SHARE_OF_OTHER_BYTE = 0.01;

/** Chooses the part of the needles that is cheapest to scan for: a long one without wildcards and zeros. */
function chooseStretch(needles: readonly Needle[]): { lead: number; stride: number } {
  const shortest = Math.min(...needles.map(({ length }) => length));
  const shareOf = (bytes: number[]): number =>
    Math.min(1, bytes.length * SHARE_OF_OTHER_BYTE + (bytes[0] === 0 ? SHARE_OF_ZEROS : 0));
  const shares = needles.map((needle) => Array.from({ length: shortest }, (_, at) => shareOf(needle.bytesAt(at))));
  let best = { lead: 0, stride: 1, cost: Infinity };
  for (let lead = 0; lead < shortest - 1; lead++) {
    let candidates = 0;
    for (let stride = 1; stride <= MAX_STRIDE && lead + stride < shortest; stride++) {
      for (const share of shares) candidates += share[lead + stride - 1] * share[lead + stride];
      const cost = (1 + candidates * CHECK_COST) / stride;
      if (cost < best.cost) best = { lead, stride, cost };
    }
  }
  return best;
}
