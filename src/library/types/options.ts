/** An archive or a game's folder: a path in Node, and a `File` or `Blob` anywhere. */
export type Source = string | Blob;

/** For anything that may take long. */
export interface JobOptions {
  /** Cancels the job. */
  signal?: AbortSignal;
  /** `done` and `total` count the bytes of one step, such as "Extracting". */
  onProgress?(done: number, total: number, step: string): void;
}

/** How archives are opened. */
export interface OpenOptions extends JobOptions {
  /** How Korean names are spelled. */
  names?: 'korean' | 'western';
  /** The code page of names and record text, such as "1251" or "gbk". */
  codePage?: string;
  /** Lists of MPQ names to try. */
  listfiles?: readonly Source[];
  /** A server's password, or its key file. */
  key?: Source;
  /** Searches an archive whose file table is cut or lost for intact files. */
  scan?: boolean;
}

/** Chooses some of a stack's files. */
export interface MatchOptions extends JobOptions {
  /** A glob over the whole path, in which `*` crosses folders. By default, all files are taken. */
  match?: string;
}

/** What an export writes. */
export interface ExportOptions extends MatchOptions {
  /** Also writes everything that the matching files need. What is missing becomes a warning. */
  withNeeds?: boolean;
  /** Writes pictures as PNG and tables as CSV. */
  convert?: boolean;
  /** Replaces files that exist already. */
  overwrite?: boolean;
}

/** What Check looks at. */
export interface CheckOptions extends JobOptions {
  /** The files of the mod on top, which is the default; all files; or only what the unsaved edits have broken. */
  scope?: 'mod' | 'all' | 'edits';
}

/** How far links are followed. */
export interface LinkOptions extends JobOptions {
  /** Follows them through other files too. */
  transitive?: boolean;
}

/** What to search the contents for. Give one of `text`, `regex`, `hex` and `mentions`. */
export interface SearchOptions extends MatchOptions {
  /** Text in UTF-8, UTF-16, CP949 or Windows-1252. */
  text?: string;
  /** A JavaScript regular expression. */
  regex?: string;
  /** Bytes, with `?` for any digit: "4D 5A ?? 0?". */
  hex?: string;
  /** The path of a file to find references to. */
  mentions?: string;
  /** Tells upper from lower case in `text` and `regex`. */
  matchCase?: boolean;
  /** Stops after this many hits. */
  maxHits?: number;
  /** Leaves a file after this many hits. */
  maxHitsPerFile?: number;
}

/** What a query reads and gives. */
export interface QueryOptions extends JobOptions {
  /** The keys to give after the path, or "*" for all. By default, those in the query. */
  columns?: readonly string[];
  /** The key to sort by. A `-` before it puts the largest first. */
  sort?: string;
  /** The path of a table file, such as a DBC, to query in place of the records. */
  table?: string;
  /** The language of in-game names, such as "de". It stays chosen for later calls on the stack. */
  language?: string;
}

/** How two stacks are compared. */
export interface DiffOptions extends JobOptions {
  /** Lays the other stack over this one, and tells what that changes. */
  patch?: boolean;
}

/** How an inner file is decoded. */
export interface DecodeOptions extends JobOptions {
  /** Choices by the id of a setting, such as `{ magenta: 'shown' }`. */
  settings?: Readonly<Record<string, string>>;
}

/** How an inner file is converted. */
export interface ConvertOptions extends DecodeOptions {
  /** Only this action of an animation, counted from 0. */
  action?: number;
  /** Only this direction of an animation: 0 is south, 2 west, 4 north and 6 east. */
  direction?: number;
}

/** How a new archive is written. Its extension names the format. */
export interface SaveOptions extends JobOptions {
  /** The game or version to write for. By default, that of the open archives, or the usual one. */
  game?: string;
  /** Encrypts new entries, where the format can. */
  encrypt?: boolean;
  /** What a THOR is applied to: the name of a GRF, or "folder" for the game's folder. */
  target?: string;
  /** Replaces a file that exists already, unless it is one of the open archives. */
  overwrite?: boolean;
}

/** How a folder is packed. */
export interface PackOptions extends OpenOptions, SaveOptions {
  /** An archive to start from, to which the folder's files are added. */
  base?: string;
  /** Takes a field's type from its values where no template or record tells it. Without this, such records are refused. */
  guessTypes?: boolean;
  /** Globs over the paths of the folder's files that stay out. */
  exclude?: readonly string[];
  /** Globs over the paths that the new archive must not have, though the base has them. */
  remove?: readonly string[];
}
