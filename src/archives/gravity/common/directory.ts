import type { Bytes } from '../../../bytes/arrays';
import { byteStringAt } from '../../../bytes/byte-strings';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type Entries, Mark, type Marks } from '../../../model/entries';
import { foldPath } from '../../../model/paths';
import { DES_FLAGS, Flag, type GrfPlan } from './layout';

/** Entries come in runs, one for each patch, and a patch is locked as a whole or nearly so. */
const NEIGHBOURS = [-2, -1, 1, 2];
const LOWER_CASE_BIT = 0x20;

/** The entries of a GRF or a THOR as columns. Names stay in the table that they were read from. */
export class GrfDirectory {
  count = 0;
  private readonly starts: Uint32Array;
  private readonly lengths: Uint32Array;
  private readonly sizes: Float64Array;
  private readonly packedSizes: Float64Array;
  private readonly alignedSizes: Uint32Array;
  private readonly offsets: Float64Array;
  private readonly flags: Uint16Array;
  private readonly marks: Marks;

  /** Has room for as many rows as the table could hold: memory that is never written costs nothing. */
  constructor(
    private readonly table: Bytes,
    shortestRow: number,
  ) {
    const capacity = Math.min(Math.floor(table.length / shortestRow), LIMITS.entries + 1);
    this.starts = new Uint32Array(capacity);
    this.lengths = new Uint32Array(capacity);
    this.sizes = new Float64Array(capacity);
    this.packedSizes = new Float64Array(capacity);
    this.alignedSizes = new Uint32Array(capacity);
    this.offsets = new Float64Array(capacity);
    this.flags = new Uint16Array(capacity);
    this.marks = new Uint16Array(capacity);
  }

  /** `offset` counts from the start of the file. */
  add(
    nameStart: number,
    nameLength: number,
    flags: number,
    offset: number,
    packed: number,
    size: number,
    aligned = packed,
  ): void {
    const entry = this.count++;
    if (entry === LIMITS.entries) checkLimit('the number of entries', this.count, LIMITS.entries);
    this.starts[entry] = nameStart;
    this.lengths[entry] = nameLength;
    this.flags[entry] = flags;
    if (flags & Flag.deletion) {
      this.marks[entry] = Mark.deletion;
      return;
    }
    if (isProtected(flags)) this.marks[entry] = Mark.protected;
    this.offsets[entry] = offset;
    this.packedSizes[entry] = packed;
    this.alignedSizes[entry] = aligned;
    this.sizes[entry] = size;
  }

  toEntries(): Entries {
    const { count } = this;
    return {
      count,
      names: { bytes: this.table, starts: this.starts.subarray(0, count), lengths: this.lengths.subarray(0, count) },
      sizes: this.sizes.subarray(0, count),
      storedSizes: this.packedSizes.subarray(0, count),
      marks: this.marks.subarray(0, count),
    };
  }

  plan(entry: number): GrfPlan {
    const plan = this.planAlone(entry);
    if (plan.packed === plan.size && plan.size > 0) {
      const around = NEIGHBOURS.map((step) => entry + step).filter((other) => other >= 0 && other < this.count);
      plan.neighbours = around.map((other) => this.planAlone(other));
    }
    return plan;
  }

  /** The bytes that an entry says it takes up, padding included. */
  alignedSize(entry: number): number {
    return this.alignedSizes[entry];
  }

  private planAlone(entry: number): GrfPlan {
    const flags = this.flags[entry];
    const packed = this.packedSizes[entry];
    const length = flags & DES_FLAGS ? this.alignedSizes[entry] : packed;
    return { offset: this.offsets[entry], length, size: this.sizes[entry], packed, flags };
  }

  /** The last entry with this name, which is given in lower-case ASCII. */
  find(name: string): number | undefined {
    const { names } = this.toEntries();
    const first = name.charCodeAt(0);
    for (let entry = this.count - 1; entry >= 0; entry--) {
      if (this.lengths[entry] !== name.length) continue;
      if ((this.table[this.starts[entry]] | LOWER_CASE_BIT) !== (first | LOWER_CASE_BIT)) continue;
      if (foldPath(String.fromCharCode(...byteStringAt(names, entry))) === name) return entry;
    }
    return undefined;
  }
}

export const isProtected = (flags: number): boolean => (flags & (Flag.protected | Flag.file)) === Flag.protected;

/** Whether a row of a GRF table is a folder. libgrf gives its folders three fixed sizes. */
export const isFolderRow = (flags: number, packed: number, aligned: number, size: number): boolean =>
  !(flags & (Flag.file | Flag.deletion | Flag.protected)) &&
  (size === 0 || (packed === 1097 && aligned === 1812 && size === 1372));
