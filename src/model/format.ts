import type { Allocate } from '../bytes/arena';
import type { Bytes } from '../bytes/arrays';
import type { ByteStrings } from '../bytes/byte-strings';
import type { Region } from '../bytes/layout';
import type { ByteSource } from '../bytes/source';
import type { Archive, EntryPlan, NameClues } from './archive';
import type { Job, TakeTurn } from './job';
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

export interface EntryContent extends ByteSource {
  /** The zlib stream that all of the content has been inflated from, at the length that its archive states. */
  zlibStream?: Bytes;
}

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

/** One kind of container. Every visit loads this much, so all but the probe's first look comes through `import()`. */
export interface ArchiveFormat<Plan extends EntryPlan = EntryPlan, Shared = unknown> {
  readonly id: string;
  /** The short name that users know: "GRF". */
  readonly label: string;
  /** Lower case, without the dot. */
  readonly extensions: readonly string[];
  /** The extension of the files that hold a `Secret.keyFile` for it. */
  readonly keyExtension?: string;
  /** Set where an archive may be split over `NAME.0`, `NAME.1` and so on: the size of all but the last. */
  readonly partSize?: number;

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
  loadReader(): Promise<EntryReader<Plan, Shared>>;
  /** Absent for a format that is only read. */
  loadSaver?(): Promise<Saver>;
}

/** The part of a format that reads entries. It needs no open archive, so it runs in any worker. */
export interface EntryReader<Plan extends EntryPlan = EntryPlan, Shared = unknown> {
  /** For a file in an outer wrapping: the source that plans' offsets count in. */
  unwrap?(source: ByteSource, shared: Shared): ByteSource;
  /** An entry's content. A large one decodes only what is read; `read(0, size)` is the path that must be fastest. */
  openEntry(source: ByteSource, plan: Plan, shared: Shared, context: ReadContext): Promise<EntryContent>;
  /** Set where an entry's content never depends on bytes outside its plan's range, so equal ranges need no decoding. */
  readonly staysWithinPlan?: boolean;
  /** Applies the content of a `Mark.patch` entry. `base` is absent when no layer below has the file. */
  applyPatch?(base: Bytes | undefined, patch: Bytes): Promise<Bytes>;

  /** Present where archives have `records`. */
  readonly records?: {
    /** The text file that stands for a record in previews and exports. */
    toFile(content: Bytes, shared: Shared): Bytes;
    /** The named parts of a record's content. */
    regions(content: Bytes, shared: Shared): Region[];
    /** `shared` with a longer string table, which edited records need. */
    withStrings(shared: Shared, strings: ByteStrings): Shared;
  };
  /** Present where archives have `names`. */
  readonly names?: {
    /** See `NameRecovery`. `content` may be only the start of a huge entry. */
    findClues(content: Bytes, wanted: unknown): NameClues;
  };
}

/** What an open layer keeps of its format. Loose files have one too. */
export type EntryDecoder = EntryReader & Pick<ArchiveFormat, 'id' | 'scan' | 'loadSaver'>;
