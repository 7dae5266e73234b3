import type { Bytes } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit } from '../bytes/limits';
import { FIELD_TYPES, type Field, MAX_VALUES } from './records';

/*
 * Scans walk a record's words like this, and build nothing:
 *
 *   for (let at = 0; at < words.length; at = nextField(words, at)) keyAt(words, at)
 */

export const TypeCode = { int: 0, float: 1, string: 2, bool: 3 } as const;
export const WORD_SIZE = 4;
/** A field's values start this many words after it. */
export const FIELD_HEAD = 2;

export const typeAt = (words: Int32Array, field: number): number => words[field] & 0xffff;
export const countAt = (words: Int32Array, field: number): number => words[field] >>> 16;
export const keyAt = (words: Int32Array, field: number): number => words[field + 1];

/** Nearly every field has one value. The branch lets the processor predict where the next field starts. */
export function nextField(words: Int32Array, field: number): number {
  const count = countAt(words, field);
  if (count === 1) return field + FIELD_HEAD + 1;
  return field + FIELD_HEAD + count;
}

/** A packed record as words. It is copied only if it does not start on a word boundary. */
export function wordsOf(content: Bytes): Int32Array {
  const { buffer, byteOffset, length } = content.byteOffset % WORD_SIZE === 0 ? content : content.slice();
  return new Int32Array(buffer, byteOffset, length >>> 2);
}

export const bytesOfWords = (words: Int32Array): Bytes =>
  new Uint8Array(words.buffer as ArrayBuffer, words.byteOffset, words.byteLength);

const scratchWord = new Int32Array(1);
const scratchFloat = new Float32Array(scratchWord.buffer);

export function wordToFloat(word: number): number {
  scratchWord[0] = word;
  return scratchFloat[0];
}

export function floatToWord(value: number): number {
  scratchFloat[0] = value;
  return scratchWord[0];
}

/** Fails unless the fields fill the record exactly and every string id exists, so that scans need no checks. */
export function checkPackedRecord(content: Bytes, stringCount: number): void {
  if (content.length % WORD_SIZE !== 0) {
    throw damaged(`the record has ${content.length} bytes, but fields come in words of ${WORD_SIZE}`);
  }
  const words = wordsOf(content);
  for (let at = skipPlainFields(words, 0, stringCount); at < words.length;) {
    const type = typeAt(words, at);
    const end = nextField(words, at);
    if (type > TypeCode.bool) throw badField(at, `has the type ${type}, where 0 to ${TypeCode.bool} was expected`);
    if (end > words.length) throw badField(at, `needs ${end * WORD_SIZE} bytes, but the record has ${content.length}`);
    if (keyAt(words, at) >>> 0 >= stringCount) throw badString(at, keyAt(words, at), stringCount);
    if (type === TypeCode.string) {
      for (let value = at + FIELD_HEAD; value < end; value++) {
        if (words[value] >>> 0 >= stringCount) throw badString(at, words[value], stringCount);
      }
    }
    at = skipPlainFields(words, end, stringCount);
  }
}

const TYPE_BITS = 0b11;
const ONE_VALUE = 1 << 16;
const ONE_STRING = ONE_VALUE | TypeCode.string;

/** Skips the valid fields that hold one number. Nearly all fields do, so they get a short loop of their own. */
function skipPlainFields(words: Int32Array, start: number, stringCount: number): number {
  let at = start;
  for (const last = words.length - FIELD_HEAD; at < last; at += FIELD_HEAD + 1) {
    const head = words[at];
    if ((head & ~TYPE_BITS) !== ONE_VALUE || head === ONE_STRING || words[at + 1] >>> 0 >= stringCount) break;
  }
  return at;
}

const badField = (field: number, fault: string): Error => damaged(`the field at byte ${field * WORD_SIZE} ${fault}`);

const badString = (field: number, id: number, stringCount: number): Error =>
  badField(field, `refers to string ${id >>> 0}, but the string table has ${stringCount}`);

export function unpackField(words: Int32Array, field: number, stringAt: (id: number) => string): Field {
  const key = stringAt(keyAt(words, field));
  const type = FIELD_TYPES[typeAt(words, field)];
  const stored = Array.from(words.subarray(field + FIELD_HEAD, nextField(words, field)));
  if (type === 'string') return { key, type, values: stored.map((id) => stringAt(id)) };
  return { key, type, values: type === 'float' ? stored.map(wordToFloat) : stored };
}

/** Every field as an object, for one record on screen. */
export function unpackRecord(content: Bytes, stringAt: (id: number) => string): Field[] {
  const words = wordsOf(content);
  const fields: Field[] = [];
  for (let at = 0; at < words.length; at = nextField(words, at)) fields.push(unpackField(words, at, stringAt));
  return fields;
}

export function packRecord(fields: readonly Field[], idOf: (text: string) => number): Bytes {
  const words = new Int32Array(fields.reduce((length, field) => length + FIELD_HEAD + field.values.length, 0));
  let at = 0;
  for (const field of fields) at = writeField(words, at, field, idOf);
  return new Uint8Array(words.buffer);
}

/** `words` must have room for it. Returns where it ends. */
export function writeField(
  words: Int32Array,
  start: number,
  { key, type, values }: Field,
  idOf: (text: string) => number,
): number {
  if (values.length > MAX_VALUES) checkLimit(`the number of values in ${key}`, values.length, MAX_VALUES);
  let at = start;
  words[at++] = TypeCode[type] | (values.length << 16);
  words[at++] = idOf(key);
  for (const value of values) {
    if (typeof value === 'string') words[at++] = idOf(value);
    else words[at++] = type === 'float' ? floatToWord(value) : value;
  }
  return at;
}
