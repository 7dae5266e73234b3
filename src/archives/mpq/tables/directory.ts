import type { Bytes } from '../../../bytes/arrays';

/** Where each block lies, by block index. */
export interface Blocks {
  /** As stored: counted from the header. */
  positions: Float64Array;
  storedSizes: Uint32Array;
  sizes: Uint32Array;
  flags: Uint32Array;
}

export interface Slots {
  count: number;
  /** By entry. */
  of: Uint32Array;
  wasFree(slot: number): boolean;
}

/** The entries as the tables give them, before any has a name. */
export interface MpqDirectory {
  hashing: 'classic' | 'jenkins';
  blocks: Blocks;
  blockIndexes: Uint32Array;
  /** Two words for each entry. */
  hashes: Int32Array;
  /** The locale, and above it the platform. */
  variants: Uint32Array;
  /** How many slots a lookup that starts from `homeHash` passes before it meets the entry, or `UNREACHED`. */
  stepsTo(entry: number, homeHash: number): number;
  /** Of a classic hash table. */
  slots?: Slots;
  /** The classic tables, deciphered and unpacked. */
  plain?: { hash: Bytes; block: Bytes };
  /** What is amiss with the tables. */
  oddities: string[];
  /** Set where the tables run past the end of the file. */
  isCut?: boolean;
}

export const UNREACHED = -1;

export const emptyBlocks = (count: number): Blocks => ({
  positions: new Float64Array(count),
  storedSizes: new Uint32Array(count),
  sizes: new Uint32Array(count),
  flags: new Uint32Array(count),
});
