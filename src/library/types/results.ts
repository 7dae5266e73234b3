import type { Cell } from '../../model/shapes/table';

/** Something that a job has to tell about a file or an archive. */
export interface Finding {
  /** Only an error means that something is lost. */
  severity: 'error' | 'warning' | 'note';
  /** The archive's name. */
  origin: string;
  /** Absent where it concerns the whole archive. */
  path?: string;
  /** What was found, for people. */
  message: string;
}

/** What reading everything has shown. */
export interface VerifyResult {
  /** The number of entries, hidden ones included. */
  checked: number;
  /** The size of all that could be read. */
  bytes: number;
  /** The worst come first. */
  findings: Finding[];
}

/** What an export has written. A file that fails does not stop the others. */
export interface ExportResult {
  /** The number of files. */
  written: number;
  /** Their total size. */
  bytes: number;
  /** The files that failed or were renamed. */
  findings: Finding[];
}

/** A match in a file's bytes, or in a field of a record. */
export interface Hit {
  /** The file's path. */
  path: string;
  /** The name of the file's archive. */
  archive: string;
  /** What tells the file from others of its path, such as "de-DE". */
  variant?: string;
  /** Where in the file it is, for people. */
  place: string;
  /** The text before the match. */
  before: string;
  /** The text that matched. */
  match: string;
  /** The text after the match. */
  after: string;
  /** Where the match starts, in bytes. */
  offset?: number;
  /** The match's length in bytes. */
  length?: number;
  /** The line in a text file, counted from 1. */
  line?: number;
  /** The encoding that matched. Absent for ASCII and for hex. */
  encoding?: string;
  /** The key of the record's field. */
  field?: string;
  /** Whether the field's key or its value matched. */
  part?: 'key' | 'value';
  /** Which of the field's values matched, counted from 0. */
  element?: number;
}

/** How a search has ended. */
export interface SearchResult {
  /** The number of files that were to be searched. */
  searched: number;
  /** The number of files with a hit. */
  filesWithHits: number;
  /** The number of hits. */
  hitCount: number;
  /** Whether there are more than `maxHits`. */
  isCapped: boolean;
  /** The files that could not be read. */
  findings: Finding[];
  /** What else the user should know. */
  notes: string[];
}

/** The rows that match a query. */
export interface QueryResult {
  /** The names of the columns, in order. */
  columns: string[];
  /** The number of rows. */
  count: number;
  /** Each row, by the names of its columns. */
  rows(): Iterable<Record<string, Cell>>;
  /** The rows as text, in pieces. Cells of CSV that a spreadsheet would run are guarded, and `notes` then says so. */
  text(format: 'csv' | 'jsonl'): Iterable<string>;
  /** The records that could not be read. */
  findings: Finding[];
  /** What else the user should know. */
  notes: string[];
}

/** A path that differs between two stacks. */
export interface Change {
  /** `unreadable` is a path in both of which nobody can say whether it changed. */
  kind: 'changed' | 'added' | 'removed' | 'moved' | 'unreadable';
  /** The path in the later stack, if it is there. */
  path: string;
  /** What tells the file from others of its path. */
  variant?: string;
  /** The earlier path of a moved file. */
  movedFrom?: string;
  /** A record's name in the game. */
  label?: string;
  /** Why it could not be read. */
  error?: string;
}

/** One thing that is missing or wrong in a mod. */
export interface CheckFinding {
  /** Which rule found it, such as "missing-file", "missing-tag", "template", "wrong-content" or "stray-file". */
  rule: string;
  /** An error is something that the game will miss or fail on. */
  severity: 'error' | 'warning';
  /** What it is about: a path, a tag, a key or an id. */
  subject: string;
  /** What is wrong with it. */
  message: string;
  /** The files in which it shows, each with the field if there is one. */
  places: { path: string; field?: string }[];
}

/** What Check has found. */
export interface CheckResult {
  /** The names of the archives whose files were checked. */
  archives: string[];
  /** How many files were checked. */
  checked: number;
  /** Errors first. */
  findings: CheckFinding[];
  /** What could not be checked, such as tags while no texts are open. */
  notes: string[];
}

/** A file that names another. */
export interface Link {
  /** The path of the file that names the other. */
  from: string;
  /** The path of the file that is named. */
  to: string;
  /** The record's field, or what the file is used as. */
  field: string;
  /** Whether no open archive has the file that is named. */
  missing: boolean;
}

/** The links that were found. */
export interface LinkResult {
  /** The nearest first. */
  links: Link[];
  /** What limits the answer, such as an archive that is not open. */
  notes: string[];
  /** The files that could not be read, whose links are unknown. */
  findings: Finding[];
}

/** A file in a common format. */
export interface Converted {
  /** The whole new file. */
  bytes: Uint8Array<ArrayBuffer>;
  /** What was missing or damaged without spoiling the rest. */
  warnings: string[];
}

/** What an archive is. */
export interface ArchiveInfo {
  /** Its file name. */
  archive: string;
  /** Its exact kind, such as "GRF 0x200". */
  format: string;
  /** The size of its file in bytes. */
  size: number;
  /** The number of its entries. */
  entryCount: number;
  /** What its Info tab shows. `value` is the plain number or text, and `text` is for people. */
  facts: { label: string; value: number | string; text: string }[];
  /** What is odd about it. */
  warnings: string[];
}

/** An archive that has been written, read back and found whole. */
export interface SaveResult {
  /** The number of its entries. */
  entryCount: number;
  /** Its size in bytes. */
  size: number;
  /** False where this kind of archive could not hold all of the contents. */
  isComplete: boolean;
  /** What had to be changed or left out to suit the format. */
  notes: string[];
}

/** An archive that has been built from a folder. */
export interface PackResult extends SaveResult {
  /** The number of entries that the folder added or replaced. */
  changed: number;
  /** A sentence for each file that could not go in. */
  leftOut: string[];
  /** What the base archive had lost already. */
  losses: Finding[];
}
