import type { Allocate } from '../bytes/arena';
import type { Bytes } from '../bytes/arrays';
import type { ByteStrings } from '../bytes/byte-strings';
import type { Region } from '../bytes/layout';
import type { ByteSource } from '../bytes/source';
import type { ByteTarget } from '../bytes/target';
import type { Archive, EntryPlan, NameClues } from './archive';
import type { Job, TakeTurn } from './job';
import type { Field } from './records';
import type { Saver } from './saving';

/** How sure a format is that bytes are its own. The highest bid wins; the extension only breaks ties. */
export const Bid = { none: 0, weak: 1, likely: 2, certain: 3 } as const;
export type Bid = (typeof Bid)[keyof typeof Bid];

/** How much of a file's start every probe is given. */
export const HEAD_SIZE = 4096;

export type Secret = { password: string } | { keyFile: Bytes };

export interface Candidate {
  /** The file's name, without folders. */
  name: string;
  source: ByteSource;
  /** Its first `HEAD_SIZE` bytes. */
  head: Bytes;
}

export interface FormatOpenOptions {
  job: Job;
  secret?: Secret;
}

/** The extension, without the dot, that suits a file with this start and size. */
export type GuessExtension = (head: Bytes, size: number) => string | undefined;

/** Passed down to a decoder with each entry. */
export interface ReadContext {
  /** Set by Verify: also check the sums that cost extra reads. */
  thorough: boolean;
  /** For trouble that leaves the content usable. */
  warn(message: string): void;
  /** Where to put decoded content, if the caller has a preference. */
  allocate?: Allocate;
  /** The job's way to yield the thread, for a decoder whose single read can take seconds. */
  takeTurn?: TakeTurn;
}

/** What is known of a format before its code is loaded. */
export interface FormatListing {
  readonly id: string;
  /** The short name that users know: "GRF". */
  readonly label: string;
  /** Lower case, without the dot. */
  readonly extensions: readonly string[];
  /** Set where an archive may be split over `NAME.0`, `NAME.1` and so on: the size of all but the last. */
  readonly partSize?: number;
  load(): Promise<ArchiveFormat>;
}

/** One kind of container. */
export interface ArchiveFormat<Plan extends EntryPlan = EntryPlan, Shared = unknown> extends FormatListing {
  /** Bids from `head`, or at most one further small read. A cut or damaged file of this kind should still be won. */
  probe(candidate: Candidate): Promise<Bid>;
  /** A slower search of the whole file, made only when no format bid. */
  search?(candidate: Candidate, job: Job): Promise<boolean>;
  open(candidate: Candidate, options: FormatOpenOptions): Promise<Archive<Plan, Shared>>;

  /** Opens a file whose directory is lost or cut: it lists the rows that survive, and the intact files found between them. */
  scan?(
    candidate: Candidate,
    options: FormatOpenOptions,
    guessExtension: GuessExtension,
  ): Promise<Archive<Plan, Shared>>;

  /** For a file in an outer wrapping: the source that plans' offsets count in. */
  unwrap?(source: ByteSource, shared: Shared): ByteSource;
  /** An entry's content. A large one decodes only what is read; `read(0, size)` is the path that must be fastest. */
  openEntry(source: ByteSource, plan: Plan, shared: Shared, context: ReadContext): Promise<ByteSource>;
  /** Set where an entry's content never depends on bytes outside its plan's range, so equal ranges need no decoding. */
  readonly staysWithinPlan?: boolean;
  /** What is saved for an entry, where that is not its content: a record as text. */
  toFile?(content: Bytes, shared: Shared): Bytes;
  /** The named parts of an entry's content, where the container defines them. */
  contentRegions?(content: Bytes, shared: Shared): Region[];
  /** Applies the content of a `Mark.patch` entry. `base` is absent when no layer below has the file. */
  applyPatch?(base: Bytes | undefined, patch: Bytes): Promise<Bytes>;
  /** See `NameRecovery`. `content` may be only the start of a huge entry. */
  findClues?(content: Bytes, wanted: unknown): NameClues;

  /** For a database: `shared` with a longer string table, which edited records need. */
  withStrings?(shared: Shared, strings: ByteStrings): Shared;

  loadSaver?(): Promise<Saver>;
  /** One per variety that can be written, the usual one first. The contract suite runs on each. */
  loadWriters(): Promise<ArchiveWriter[]>;
}

/** Paths use `/`. `time` is in Unix milliseconds. */
export interface NewFile {
  path: string;
  bytes: Uint8Array;
  time?: number;
}

export interface NewRecord {
  path: string;
  fields: readonly Field[];
  time?: number;
}

interface Writer<Holds, Item> {
  /** Unique among all formats: "grf-200". */
  id: string;
  extension: string;
  holds: Holds;
  write(target: ByteTarget, items: Iterable<Item> | AsyncIterable<Item>): Promise<void>;
}

export type ArchiveWriter = Writer<'files', NewFile> | Writer<'records', NewRecord>;
