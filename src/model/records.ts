import type { ByteStrings } from '../bytes/byte-strings';

/** In the order of their codes in a packed record. */
export const FIELD_TYPES = ['int', 'float', 'string', 'bool'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** How many values a field can have. */
export const MAX_VALUES = 0xffff;

/** A scalar is an array of one. Bools are 0 and 1; floats hold the exact value of their 32 bits. */
export type Field =
  { key: string; type: 'int' | 'float' | 'bool'; values: number[] } | { key: string; type: 'string'; values: string[] };

/** Without `before` the field is added, and without `after` it is removed. */
export interface FieldUpdate {
  before?: Field;
  after?: Field;
}

/** What the text of a field does not tell. `isList` matters for strings, since a single one may hold a `;`. */
export interface FieldKind {
  type: FieldType;
  isList: boolean;
}

/** `isScalar` is set where a template forbids a list. A field that merely has no list yet may still get one. */
export type KeyedKind = FieldKind & { key: string; isScalar?: boolean };

export const kindOf = ({ type, values }: Field): FieldKind => ({ type, isList: values.length > 1 });

/** The first value under a key as text; empty if there is none. */
export const firstText = (fields: readonly Field[], key: string): string =>
  `${fields.find((field) => field.key === key)?.values[0] ?? ''}`;

/** The field that a `RecordStore` repeats as a record's class. */
export const CLASS_KEY = 'Class';

/** Keys and column names are the same in any letter case. */
export const foldKey = (key: string): string => key.toLowerCase();

/**
 * What a database offers beyond files. Each entry's content is a packed record: fields back to back, in 32-bit words.
 * A field is `type | count << 16`, its key's string id, and `count` values; a string value is an id too.
 */
export interface RecordStore {
  /** Raw bytes, in the archive's code page. */
  readonly strings: ByteStrings;
  /** The distinct classes, and each entry's index among them. A record without one has the class "". */
  readonly classNames: readonly string[];
  readonly classes: Uint32Array;
}

/** Nine significant digits tell any two 32-bit floats apart. */
const FLOAT_DIGITS = 9;

/** The number with the fewest digits that gives the same 32-bit float: 0.1 for 0.100000001490116. */
export function shortestFloat(value: number): number {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) <= 2 ** 24)) return value;
  for (let digits = 1; digits < FLOAT_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(FLOAT_DIGITS));
}

/** How a 32-bit float is shown everywhere. */
export const floatText = (value: number): string => (Object.is(value, -0) ? '-0' : `${shortestFloat(value)}`);
