// Makes packed records: from fields, or from other packed records.

import { type Bytes, concat, equalBytes } from '../../bytes/arrays';
import {
  bytesOfWords,
  FIELD_HEAD,
  floatToWord,
  keyAt,
  nextField,
  TypeCode,
  typeAt,
  WORD_SIZE,
  wordsOf,
} from '../../model/packed-record';
import type { RecordFileRules } from '../../model/record-files';
import type { Field, FieldUpdate, KeyedKind } from '../../model/records';
import type { PackedRecord } from './packed';
import type { StringPool } from './string-pool';

/** Packs one record after another, a field at a time. A field of one number needs no object. */
export class RecordPacker {
  private words = new Int32Array();
  private length = 0;
  /** Looking up an object is much faster than looking up its key's text. */
  private readonly keyIds = new Map<KeyedKind, number>();

  constructor(private readonly strings: StringPool) {}

  /** Begins a new record. */
  start(): void {
    this.length = 0;
  }

  addNumber(kind: KeyedKind, value: number): void {
    let keyId = this.keyIds.get(kind);
    if (keyId === undefined) this.keyIds.set(kind, (keyId = this.strings.idOf(kind.key)));
    const at = this.reserve(FIELD_HEAD + 1);
    this.words[at] = TypeCode[kind.type] | (1 << 16);
    this.words[at + 1] = keyId;
    this.words[at + FIELD_HEAD] = kind.type === 'float' ? floatToWord(value) : value;
  }

  add(field: Field): void {
    const packed = wordsOf(this.strings.pack([field]));
    const at = this.reserve(packed.length);
    this.words.set(packed, at);
  }

  finish(): Bytes {
    return bytesOfWords(this.words.slice(0, this.length));
  }

  private reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.words.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.words);
      this.words = larger;
    }
    return at;
  }
}

/** Only the changed fields are packed anew; the others keep their bytes. */
export function updatedRecord(
  { content, stringAt }: PackedRecord,
  changes: readonly FieldUpdate[],
  strings: StringPool,
  rules: RecordFileRules,
): Bytes {
  const words = wordsOf(content);
  const replaced = new Map(changes.flatMap(({ before, after }) => (before ? [[before.key, after] as const] : [])));
  /** An untouched field stands in the list by its key alone, and is copied from here. */
  const kept = new Map<Field, Int32Array>();
  const fields: Field[] = [];
  for (let at = 0; at < words.length; at = nextField(words, at)) {
    const key = stringAt(keyAt(words, at));
    const field: Field | undefined = replaced.has(key) ? replaced.get(key) : { key, type: 'int', values: [] };
    if (field && !replaced.delete(key)) kept.set(field, words.subarray(at, nextField(words, at)));
    if (field) fields.push(field);
  }
  const added = changes.flatMap(({ before, after }) => (before ? [] : (after ?? [])));
  return concat(
    rules.withAdded(fields, added).map((field) => {
      const stored = kept.get(field);
      return stored ? bytesOfWords(stored) : strings.pack([field]);
    }),
  );
}

/** For records whose ids stand for the strings that `stringAt` gives: gives a copy with the ids that those strings have in `pool`. */
export function stringRenumberer(stringAt: (id: number) => Bytes, pool: StringPool): (record: Bytes) => Bytes {
  const ids = new Map<number, number>();
  const idOf = (old: number): number => {
    const id = ids.get(old) ?? pool.idOfBytes(stringAt(old));
    ids.set(old, id);
    return id;
  };
  return (record) => {
    const copy = record.slice();
    const words = wordsOf(copy);
    for (let at = 0; at < words.length; at = nextField(words, at)) {
      words[at + 1] = idOf(keyAt(words, at));
      if (typeAt(words, at) !== TypeCode.string) continue;
      for (let value = at + FIELD_HEAD; value < nextField(words, at); value++) words[value] = idOf(words[value]);
    }
    return copy;
  };
}

/** A record with the changes of both sides, unless they set one field differently. */
export function mergedRecord(...records: [base: Bytes, ours: Bytes, theirs: Bytes]): Bytes | undefined {
  const [base, ours, theirs] = records.map(fieldsByKey);
  const isSame = (a?: Bytes, b?: Bytes): boolean => (a && b ? equalBytes(a, b) : a === b);
  for (const key of new Set([...base.keys(), ...theirs.keys()])) {
    const field = theirs.get(key);
    if (isSame(field, base.get(key)) || isSame(field, ours.get(key))) continue;
    if (!isSame(ours.get(key), base.get(key))) return undefined;
    if (field) ours.set(key, field);
    else ours.delete(key);
  }
  return concat([...ours.values()]);
}

/** Fields that share a key count as one. */
function fieldsByKey(record: Bytes): Map<number, Bytes> {
  const words = wordsOf(record);
  const fields = new Map<number, Bytes>();
  for (let at = 0; at < words.length; at = nextField(words, at)) {
    const field = record.subarray(at * WORD_SIZE, nextField(words, at) * WORD_SIZE);
    const earlier = fields.get(keyAt(words, at));
    fields.set(keyAt(words, at), earlier ? concat([earlier, field]) : field);
  }
  return fields;
}
