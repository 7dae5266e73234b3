import type { Bytes } from '../bytes/arrays';
import type { AssetContext } from './asset';
import type { Field, FieldKind } from './records';
import type { TemplateField } from './templates';

/** The fields of a record file, as text. */
export interface RecordLines {
  /** Each key's value as written. Of a repeated key, the last counts. */
  texts: Map<string, string>;
  /** The numbers of the lines that are neither a field nor blank. */
  skipped: number[];
}

/** A field that a `LineScanner` found. The scanner uses the object again for its next file. */
export interface ScannedLine {
  key: string;
  readonly folded: string;
  /** A small number that is the same for every line of this folded key. */
  readonly id: number;
  /** The value where it is one plain number, and otherwise NaN. */
  number: number;
}

/** Reads many record files in a row, faster than `readLines` does. */
export interface LineScanner<Line extends ScannedLine = ScannedLine> {
  read(source: string): { lines: Line[]; skipped: number[] };
  /** A line's value as it is written. */
  textOf(source: string, line: Line): string;
}

/**
 * How a game's tools compile records from text files. Such a file stores no types: it names a *template*, a file that
 * lists the fields of one kind of record with their types.
 */
export interface RecordFileRules {
  /** In lower case, without the dot. */
  readonly extensions: { record: string; template: string };
  /** The field that names a record's template. */
  readonly templateKey: string;
  /** The form of a line, for messages. */
  readonly lineForm: string;

  /** A file's path in the database, where its own path tells that. */
  recordPath(path: string): string | undefined;
  /** Why the text cannot be a key, if it cannot. */
  keyFault(text: string): string | undefined;
  readLines(source: string): RecordLines;
  newScanner(): LineScanner;
  /** Whether a value can be nothing but a string. */
  isText(text: string): boolean;
  /** The items of a list of numbers. */
  numberItems(text: string): string[];
  /** Reads a field as the compiler would. What reads the same as in `previous` stays exactly as it was. */
  readField(key: string, kind: FieldKind, text: string, previous?: Field): Field;
  /** Whether the compiler puts a field of this key before one of the other. */
  comesBefore(key: string, other: string): boolean;
  /** Puts new fields where the compiler would. The others keep their order. */
  withAdded<Keyed extends { key: string }>(fields: readonly Keyed[], added: readonly Keyed[]): Keyed[];

  /** The same for every spelling of a template's path. */
  templateId(path: string): string;
  /** Where the game keeps a template. */
  templatePath(id: string): string;
  /** The fields of a template and of those that it includes, as far as `read` finds them, by folded key. */
  templateFields(id: string, read: (id: string) => Promise<Bytes | undefined>): Promise<Map<string, TemplateField>>;
  /** Whether a template's file is a leftover, which is not offered for new records. */
  isLeftover(id: string): boolean;

  /** Whether a string field is likely to hold a tag, going by its key and its value. */
  holdsTag(key: string, value: string): boolean;
  /** A tag for a field that has none yet. */
  newTag(recordPath: string, key: string): string;
  /** The name of the tag file that a mod's own texts go into. */
  readonly ownTagFile: string;
  /** A tag file in which `tag` has this markup. Its other lines keep their bytes. */
  withTag(bytes: Bytes, context: AssetContext, tag: string, markup: string): Promise<Bytes>;
}
