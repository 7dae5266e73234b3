import type { Field, FieldUpdate, KeyedKind } from '../../model/records';
import type { Draft } from '../edits/draft';
import type { Sheet } from '../sheets/sheet';

/** What cell, bulk and CSV edits need of a sheet. They see a cell as a field, whose key is the column's name. */
export interface SheetEditor {
  /** Its `naming` columns cannot be edited, and the first of them identifies a row in a CSV. */
  readonly sheet: Sheet;
  /** What messages call a row, such as "record". */
  readonly rowNoun: string;
  /** The code page that a CSV is expected in, unless it is Unicode. */
  readonly codePage: string | undefined;
  /** The row that has this text in the first naming column. */
  findRow(name: string): number | undefined;
  /** Whether a column could have this name. */
  isKey(name: string): boolean;
  /** Gives a loaded row's fields under these keys, exactly as they are stored. */
  reader(keys: readonly string[]): (row: number) => (Field | undefined)[];
  /** The kind of a field that a row lacks and is to get. It gives nothing while the user has to be asked. */
  kindOfNew(row: number, key: string, text: string): Promise<KeyedKind | undefined>;
  /** Reads typed text as a field, and refuses what the kind cannot hold. */
  parse(kind: KeyedKind, text: string, previous?: Field): Field;
  /** A string as it should be stored. */
  spell(value: string): string;
  write(updates: ReadonlyMap<number, readonly FieldUpdate[]>, draft: Draft): Promise<void>;

  /** Present where several rows can have one name. It gives them all, in order. */
  findRows?(name: string): readonly number[];
  /** Present where a paste or a CSV can add rows. The new row is empty. */
  addRow?(): number;
  /** Present where numbers are held as strings. It tells what all values of a column are, if they are numbers. */
  numbersIn?(key: string): 'int' | 'float' | undefined;
}
