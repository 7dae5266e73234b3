import { equalBytes } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';

const [FNV_START, FNV_FACTOR] = [0x811c9dc5 | 0, 0x01000193];
const EMPTY = 0;

/** Finds the ASCII strings of a table by their text. A database has some 200,000, and none of them has to be decoded for this. */
export class AsciiIndex {
  /** The ids of the strings that have other bytes, which are not in the index. */
  readonly others: number[] = [];
  /** A hash table with open addressing, of ids plus one. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(private readonly strings: ByteStrings) {
    const { bytes, starts, lengths } = strings;
    const slots = (this.slots = new Int32Array(2 ** Math.ceil(Math.log2(starts.length * 2 + 2))));
    const mask = (this.mask = slots.length - 1);
    const hashes = new Int32Array(starts.length);
    for (let id = 0; id < starts.length; id++) {
      let hash = FNV_START;
      let bits = 0;
      for (let at = starts[id], end = at + lengths[id]; at < end; at++) {
        hash = Math.imul(hash ^ bytes[at], FNV_FACTOR);
        bits |= bytes[at];
      }
      if (bits > 0x7f) {
        this.others.push(id);
        continue;
      }
      hashes[id] = hash;
      let slot = (hash ^ (hash >>> 15)) & mask;
      // A string that the table repeats keeps its first id, and does not lengthen the chain.
      while (slots[slot] !== EMPTY && !(hashes[slots[slot] - 1] === hash && this.areEqual(slots[slot] - 1, id)))
        slot = (slot + 1) & mask;
      slots[slot] ||= id + 1;
    }
  }

  idOf(text: string): number | undefined {
    const { slots, mask } = this;
    const { bytes, starts, lengths } = this.strings;
    let hash = FNV_START;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_FACTOR);
    for (let slot = (hash ^ (hash >>> 15)) & mask; slots[slot] !== EMPTY; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (lengths[id] !== text.length) continue;
      let at = 0;
      while (at < text.length && bytes[starts[id] + at] === text.charCodeAt(at)) at++;
      if (at === text.length) return id;
    }
    return undefined;
  }

  private areEqual(a: number, b: number): boolean {
    return equalBytes(byteStringAt(this.strings, a), byteStringAt(this.strings, b));
  }
}
