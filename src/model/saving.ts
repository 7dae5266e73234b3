import type { Bytes } from '../bytes/arrays';
import type { ByteStrings } from '../bytes/byte-strings';
import type { ByteSource } from '../bytes/source';
import type { ByteTarget } from '../bytes/target';
import type { Archive } from './archive';
import type { Job } from './job';

/** A kind of archive that can be saved: a version, or a game's preset. */
export interface SaveVariety {
  /** Unique among all formats, and what `--game` takes: "warcraft3". */
  id: string;
  /** For people: "GRF 0x200 (every client)". */
  label: string;
  /** Lower case, without the dot; the usual one first. */
  extensions: readonly string[];
  /** The `Archive.game` of what it makes. */
  game: string;
  holds: 'files' | 'records';
  /** Whether a patch of this kind can remove a path from the layers below. */
  holdsDeletions: boolean;
  /** Where it cannot: the kind of patch that removes paths for its game. */
  deletesWith?: string;
  canEncrypt: boolean;
  /** Whether it says what it is to be applied to. */
  hasTarget?: boolean;
  /** Whether it encrypts only with the key that an open archive has been unlocked with. */
  needsSecret?: boolean;
}

/** An open archive, without any edits, that stored bytes may be copied from. */
export interface SourceArchive {
  /** The id of its format. */
  format: string;
  archive: Archive;
  /** What its plans point into. */
  source: ByteSource;
}

export interface EntryToSave {
  /** As shown, with `/`. */
  path: string;
  /** Its raw name, with either slash. Absent where it comes from another game's archive: encode `path` then. */
  name?: Bytes;
  /** `Mark.deletion` asks for a deletion; the other marks are those of the entry that it comes from. */
  marks: number;
  /** Of the content, or `UNKNOWN_SIZE`. */
  size: number;
  /** When new content was made, in Unix milliseconds. Savers never read the clock, so that builds are repeatable. */
  time?: number;
  /** The entry that it comes from, whose locale, time and place it may keep. */
  from?: {
    sourceArchive: SourceArchive;
    entry: number;
    /** Whether the entry's stored bytes still hold this content. */
    isIntact: boolean;
    isRenamed: boolean;
  };
  /** The content, checked against its sum. Fails for what is locked or damaged. */
  stream(): AsyncIterable<Bytes>;
  read(): Promise<Bytes>;
  /** For a record: what the string ids of its content refer to. It starts with its source archive's strings. */
  strings?: ByteStrings;
}

/** What a patch is applied to: the game's folder, or an archive. An empty name is the patcher's default archive. */
export type PatchTarget = 'folder' | { archive: string };

/** A way to compress a piece of content. */
export interface Codec {
  /** How a `Packer` is asked for it. */
  id: 'zlib' | 'deflate part' | 'lz4' | 'pkware';
  /** Used where a save has no packer. */
  pack(bytes: Uint8Array): Uint8Array;
}

/** Pieces of content, end to end. One without a codec is not packed. */
export interface PackBatch {
  bytes: Bytes;
  lengths: number[];
  codecs: (Codec['id'] | undefined)[];
}

export interface PackedBatch {
  packed: Bytes;
  packedLengths: number[];
}

/** Compresses on other threads, with the platform's fastest deflater. Savers use it through a `PackQueue`. */
export interface Packer {
  threadCount: number;
  pack(batch: PackBatch, signal: AbortSignal): Promise<PackedBatch>;
}

export interface SaveRequest {
  variety: string;
  /** By default, the target of the patch that the entries come from, or the one that their paths suggest. */
  target?: PatchTarget;
  /** Set when this is a new edition of one archive: keep its prefix, string table, sector size, keys and slots. */
  base?: SourceArchive;
  /** Those of `base` come in its order, with additions last. */
  entries: readonly EntryToSave[];
  /** For entries that are encoded anew. */
  encrypt: boolean;
  packer?: Packer;
}

export interface PreparedSave {
  /** What the user should know: a dropped signature, say. */
  notes: string[];
  /** Its `overwrite` calls may touch only bytes that it has appended. Progress counts bytes. */
  write(target: ByteTarget, job: Job): Promise<void>;
}

/** The part of a format that writes archives, new or changed. */
export interface Saver {
  varieties: readonly SaveVariety[];
  /** The id of the variety that keeps an open archive of this format closest to what it is. */
  varietyOf(archive: Archive, fileName: string): Promise<string>;
  /** The raw name for a path. It fails, naming the path, for one that the format cannot hold. */
  loadNameEncoder(variety: string): Promise<(path: string) => Bytes>;
  /** Whether a path is one of the format's own lists, which `prepare` drops and writes afresh. */
  isGenerated?(path: string): boolean;
  /** Refuses, naming the entry, whatever can be known beforehand not to fit. Nothing is written yet. */
  prepare(order: SaveRequest, job: Job): Promise<PreparedSave>;
}
