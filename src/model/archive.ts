import type { Bytes } from '../bytes/arrays';
import type { ByteStrings } from '../bytes/byte-strings';
import type { Region } from '../bytes/layout';
import type { SourceSpec } from '../bytes/source';
import type { Algorithm } from '../codecs/checksums';
import type { Entries } from './entries';
import type { Job } from './job';
import type { RecordStore } from './records';

export interface Checksum {
  algorithm: Algorithm;
  /** Lower-case hex. */
  expected: string;
}

/** Where an entry lies and how it is packed, as plain data that any worker can decode. Formats add to it. */
export interface EntryPlan {
  /** The stored bytes, which bulk reads fetch ahead in large windows. A decoder may still read elsewhere. */
  offset: number;
  length: number;
  /** Of the content, or `UNKNOWN_SIZE`. */
  size: number;
  /** Checked whenever the whole content is read; a mismatch fails the entry. */
  checksum?: Checksum;
  /** The content itself, for an entry that is in no archive: a loose file, or an edit. No decoder sees such a plan. */
  source?: SourceSpec | Bytes;
}

/** A line of the Info tab. */
export type Fact =
  { label: string; text: string } | { label: string; number: number; unit: 'bytes' | 'offset' | 'count' | 'unix-ms' };

/** What Verify found about an archive as a whole. `note` is no fault: a valid signature, say. */
export interface ArchiveFinding {
  severity: 'error' | 'warning' | 'note';
  message: string;
}

/** An open archive: its directory in memory, and nothing else read. */
export interface Archive<Plan extends EntryPlan = EntryPlan, Shared = unknown> {
  /** The exact kind, for people: "GRF 0x200". */
  readonly kind: string;
  /** The id of the game in `games/`, as far as the container itself tells. */
  readonly game: string;
  /** The code page that the names are most likely in. */
  readonly codePage: string;
  /** Replaced, never changed in place, when names are recovered. */
  readonly entries: Entries;
  /** Oddities met while opening that did not stop it. */
  readonly warnings: readonly string[];
  /** Why entries may be missing from the list, where part of the directory could not be read. */
  readonly loss?: string;
  /** Plain data that decoding any of its entries needs. It is copied to each worker once, and must not change. */
  readonly shared: Shared;
  /** Set where plans point into an unpacked copy and not into the file. */
  readonly spilled?: Blob;
  /** Whether its deletions are stored like empty files, and so are listed while it stands alone. */
  readonly listsDeletions?: boolean;

  plan(entry: number): Plan;
  describe(): Fact[];
  /** Packing, flags, time, offset: all but the path and the two sizes. */
  describeEntry(entry: number): Promise<Fact[]>;
  /** The header and the tables of the file, as far as they touch the bytes from `start` to `end`. */
  regions(start: number, end: number): Promise<Region[]>;

  /** What tells entries of one path apart: "de-DE". Empty for the default one. */
  variant?(entry: number): string;
  /** Whether an entry only describes the archive itself: its list of names, its sums and times, its signature. */
  isBookkeeping?(entry: number): boolean;
  /** Checks the sums and signatures that cover the archive and not one entry. */
  verify?(job: Job): Promise<ArchiveFinding[]>;
  /** Sums of an entry's content that the game ignores. Only Verify checks them, and a mismatch is a warning. */
  advisoryChecksums?(entry: number): Promise<Checksum[]>;

  /** Present where every entry is a record. */
  readonly records?: RecordStore;
  /** Present where the archive stores hashes in place of names. */
  readonly names?: HashedNames;
  /** Present where entries may be encrypted with a user's secret. */
  readonly locks?: Locks;
}

export interface Locks {
  /** Whether opening the archive again with a `secret` can unlock entries. */
  readonly takesSecret: boolean;
  /** Sets `Mark.locked` on those of `entries` that only their stored bytes show to be locked. */
  find(entries: readonly number[]): Promise<void>;
}

export interface HashedNames {
  readonly recovery: NameRecovery;
  /**
   * How entries appear and are matched on top of the layers `below`: equal keys mean the same file.
   * In other archives, the key is the name, whatever its ASCII case and slashes.
   */
  identify(below: readonly Archive[]): { names: ByteStrings; keys: ByteStrings };
  /** The key that `identify` would give an entry of this name. `entry` is the one that is renamed to it, if any. */
  keyOf(name: Bytes, entry?: number): Bytes;
  /** Whether a file name has the form that nameless entries are listed under. */
  isPlaceholder(fileName: string): boolean;
}

/** What an entry's content says about names. */
export interface NameClues {
  /** Only those that some nameless entry hashes to. */
  names: Bytes[];
  /** What the content looks like: "wav". */
  extension?: string;
}

export interface NameRecovery {
  readonly namelessCount: number;
  /** Tries candidate names, in either slash, and returns how many entries got one. */
  offer(candidates: ByteStrings): number;
  /** The entries worth reading for clues, nameless ones included. */
  entriesToScan(): number[];
  /** Plain data for `EntryReader.names.findClues`. */
  wanted(): unknown;
  learn(entry: number, clues: NameClues): void;
}
