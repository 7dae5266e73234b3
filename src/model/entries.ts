import type { ByteStrings } from '../bytes/byte-strings';

/** What sets an entry apart from an ordinary file; bits of `Entries.marks`. */
export const Mark = {
  /** Under a key that has not been given. */
  locked: 1,
  /** Under a protection that no key of the user's opens. */
  protected: 2,
  /** The name is a placeholder. */
  nameless: 4,
  /** Planted to mislead tools; the game never reads it. */
  decoy: 8,
  /** Not a file: it removes its path from the layers below. */
  deletion: 16,
  /** A difference to apply to the same file in the layers below. */
  patch: 32,
  /** Added, replaced or renamed since the archive was opened. */
  edited: 64,
  /** Taken out since the archive was opened. It keeps its number, but is in no list. */
  removed: 128,
} as const;

/** The bits of `Mark` for each entry. There is room for sixteen. */
export type Marks = Uint16Array;

/** The size of an entry that has to be unpacked to be measured. */
export const UNKNOWN_SIZE = -1;

/** An archive's directory as columns. An entry is an index into them. Directories are not entries. */
export interface Entries {
  count: number;
  /** Raw bytes as stored, with either slash. */
  names: ByteStrings;
  sizes: Float64Array;
  storedSizes: Float64Array;
  marks: Marks;
}
