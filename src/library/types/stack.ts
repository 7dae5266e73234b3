/// <reference lib="esnext.disposable" preserve="true" />
import type { Decoded } from '../../model/decoded';
import type { Field } from '../../model/records';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type {
  CheckOptions,
  ConvertOptions,
  DecodeOptions,
  DiffOptions,
  ExportOptions,
  JobOptions,
  LinkOptions,
  QueryOptions,
  SaveOptions,
  SearchOptions,
} from './options';
import type {
  ArchiveInfo,
  Change,
  CheckResult,
  Converted,
  ExportResult,
  Finding,
  Hit,
  LinkResult,
  QueryResult,
  SaveResult,
  SearchResult,
  VerifyResult,
} from './results';

/** Open archives, seen as one set of files in which later archives win. Edits stay in memory until they are saved. */
export interface Stack {
  /** The names of the archives, the lowest first. */
  readonly archives: string[];
  /** What opening a game's folder has to tell. */
  readonly notes: string[];
  /** The archives that did not open or have lost part of their directory, whose files are missing here. */
  readonly losses: Finding[];
  /** What each archive is, the lowest first. */
  info(): ArchiveInfo[];
  /** The files whose whole path matches a glob, in which `*` crosses folders. Without one, all files. They are not sorted. */
  files(glob?: string): StackFile[];
  /** The file at a path, in any case and with either slash. */
  file(path: string): StackFile | undefined;
  /** Decodes the files whose archive states no size, and gives each one's size, or `null` if it cannot be read. */
  measure(
    files: readonly StackFile[],
    options?: JobOptions,
  ): Promise<{ sizes: Map<StackFile, number | null>; findings: Finding[] }>;
  /** The records, or the rows of a table, that match a query such as `Class:Weapon* AND levelRequirement:<50`. */
  query(where: string, options?: QueryOptions): Promise<QueryResult>;
  /** Searches the contents. `onHits` gets the hits as they are found, and the search waits for it. */
  search(options: SearchOptions, onHits: (hits: Hit[]) => unknown): Promise<SearchResult>;
  /** What has changed from this stack to a later one. */
  diff(later: Stack, options?: DiffOptions): Promise<Diff>;
  /** Reads every entry and checks every checksum. */
  verify(options?: JobOptions): Promise<VerifyResult>;
  /** Tells whether the mod on top is whole: missing files and tags, wrong values and contents, and stray files. */
  check(options?: CheckOptions): Promise<CheckResult>;
  /** Writes files into a folder, which takes Node, or as a ZIP into a stream, which is then closed. */
  export(to: string | WritableStream<Uint8Array<ArrayBuffer>>, options?: ExportOptions): Promise<ExportResult>;
  /** Adds a file, or replaces the one at that path. Text is stored as UTF-8. */
  write(path: string, content: Uint8Array | string): Promise<void>;
  /** Writes all files, with the edits, as one new archive on disk. It takes Node. */
  save(path: string, options?: SaveOptions): Promise<SaveResult>;
  /** The same as `save`, in memory. */
  saveAsFile(name: string, options?: SaveOptions): Promise<SaveResult & { file: File }>;
  /** Lets go of the archives and ends the threads. Unsaved edits are lost. */
  close(): Promise<void>;
  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void>;
}

/** A file of a stack. It stays the same file through edits. */
export interface StackFile {
  /** Its path, with `/`. */
  readonly path: string;
  /** Its size in bytes, or `undefined` where the archive does not state it. */
  readonly size: number | undefined;
  /** The bytes that it takes in its archive. */
  readonly storedSize: number;
  /** The name of its archive. */
  readonly archive: string;
  /** What tells it from other files of its path, such as "de-DE". */
  readonly variant: string | undefined;
  /** What is special about it, such as "encrypted" or "nameless". */
  readonly marks: string[];
  /** Its whole content, checked against its checksum. A record comes as `.dbr` text. */
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
  /** The same in pieces, for a file of any size. */
  stream(): ReadableStream<Uint8Array<ArrayBuffer>>;
  /** The shapes that it decodes to, the best first. */
  shapes(): Promise<ShapeKind[]>;
  /** Its content as a picture, a table or another shape. Other files that it needs are taken from the stack. */
  decode<Kind extends ShapeKind>(kind: Kind, options?: DecodeOptions): Promise<Decoded<Shapes[Kind]>>;
  /** Its content in a common format. */
  convert(format: 'png' | 'gif' | 'csv' | 'json' | 'glb' | 'lua', options?: ConvertOptions): Promise<Converted>;
  /** The files that it names, such as a model's textures. It reads only the files that it reaches. */
  needs(options?: LinkOptions): Promise<LinkResult>;
  /** The files that name it. The first call reads every file of the stack that can name others. */
  usedBy(options?: LinkOptions): Promise<LinkResult>;
  /** Replaces all fields of a record. */
  setFields(fields: readonly Field[]): Promise<void>;
  /** Gives it another path. */
  rename(path: string): Promise<void>;
  /** Takes it out of its archive. */
  remove(): Promise<void>;
}

/** What differs between two stacks. It is of use while both are open. */
export interface Diff {
  /** In the order of their paths. */
  readonly changes: Change[];
  /** Such as "3 changed, 1 added, 40 unchanged". */
  readonly summary: string;
  /** The changes down to fields, lines and cells, as text in pieces. `leaveOut` has patterns for fields, such as `*Sound`. */
  report(
    format: 'text' | 'jsonl' | 'csv' | 'markdown',
    options?: JobOptions & { leaveOut?: string[] },
  ): AsyncIterable<string>;
  /** Writes the new and changed files, as `Stack.export` does. */
  export(
    to: string | WritableStream<Uint8Array<ArrayBuffer>>,
    options?: JobOptions & Pick<ExportOptions, 'overwrite'>,
  ): Promise<ExportResult>;
  /** Writes the changes as a patch archive on disk. It takes Node. */
  save(path: string, options?: SaveOptions): Promise<SaveResult>;
}
