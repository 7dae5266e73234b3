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
  writeField,
} from '../../model/packed-record';
import type { RecordFileRules } from '../../model/record-files';
import type { Field, FieldType, FieldUpdate } from '../../model/records';
import type { PackedRecord } from './packed';
import type { StringPool } from './string-pool';

/** Packs one record after another, a field at a time. A field of one number needs no object. */
export class RecordPacker {
  private words = new Int32Array();
  private length = 0;
  constructor(private readonly strings: StringPool) {}

  /** Begins a new record. */
  start(): void {
    this.length = 0;
  }

  /** `keyId` is the key's id in the pool. */
  addNumber(type: FieldType, keyId: number, value: number): void {
    const at = this.reserve(FIELD_HEAD + 1);
    const isFloat = type === 'float';
    this.words[at] = (isFloat ? TypeCode.float : type === 'int' ? TypeCode.int : TypeCode.bool) | (1 << 16);
    this.words[at + 1] = keyId;
    this.words[at + FIELD_HEAD] = isFloat ? floatToWord(value) : value;
  }

  add(field: Field): void {
    const at = this.reserve(FIELD_HEAD + field.values.length);
    writeField(this.words, at, field, this.strings.idOf);
  }

  /** Adds fields that are packed already. */
  copy(words: Int32Array, start: number, end: number): void {
    const at = this.reserve(end - start);
    this.words.set(words.subarray(start, end), at);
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
  packer: RecordPacker,
  rules: RecordFileRules,
): Bytes {
  const words = wordsOf(content);
  const replaced = new Map(changes.flatMap(({ before, after }) => (before ? [[before.key, after] as const] : [])));
  const added = changes.flatMap(({ before, after }) => (before ? [] : (after ?? [])));
  /** In order: the field to put at `start`, in place of the words up to `end`. */
  const splices: { start: number; end: number; field?: Field }[] = [];
  const pending = rules.withAdded([], added).reverse();
  for (let at = 0; at < words.length && replaced.size + pending.length > 0; at = nextField(words, at)) {
    const key = stringAt(keyAt(words, at));
    while (pending.length > 0 && rules.comesBefore(pending[pending.length - 1].key, key))
      splices.push({ start: at, end: at, field: pending.pop() });
    if (!replaced.has(key)) continue;
    splices.push({ start: at, end: nextField(words, at), field: replaced.get(key) });
    replaced.delete(key);
  }
  for (const field of pending.reverse()) splices.push({ start: words.length, end: words.length, field });

  packer.start();
  let copied = 0;
  for (const { start, end, field } of splices) {
    packer.copy(words, copied, start);
    if (field) packer.add(field);
    copied = end;
  }
  packer.copy(words, copied, words.length);
  return packer.finish();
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

/** How many bytes two records have in common at their start, and after that at their end. Records consist of whole words. */
export function sharedEnds(first: Bytes, second: Bytes): [start: number, end: number] {
  const [a, b] = [wordsOf(first), wordsOf(second)];
  const limit = Math.min(a.length, b.length);
  let start = 0;
  while (start < limit && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < limit && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start * WORD_SIZE, end * WORD_SIZE];
}
