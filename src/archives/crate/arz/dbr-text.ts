import { type Bytes, viewOf } from '../../../bytes/arrays';
import { checkLimit, KiB, LIMITS } from '../../../bytes/limits';
import { FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, wordsOf, wordToFloat } from '../../../model/packed-record';
import { shortestFloat } from '../../../model/records';
import type { ArzShared } from './layout';

const [COMMA, SEMICOLON, CR, LF, MINUS, POINT, ZERO] = Array.from(',;\r\n-.0', (character) => character.charCodeAt(0));
const DECIMALS = 6;
const MILLION = 10 ** DECIMALS;
/** A sign, `0.`, the 44 zeros that start the smallest float, and nine digits. The largest float is shorter. */
const LONGEST_NUMBER = 56;
/** After a key or a value come at most two commas and a line end. */
const PUNCTUATION = 4;

let text: Bytes = new Uint8Array(64 * KiB);
let textView = viewOf(text);

/** A record as the games' tools extract it: `key,value;value,` lines with CRLF, and strings as they are stored. */
export function toDbr(content: Bytes, { strings }: ArzShared): Bytes {
  const words = wordsOf(content);
  const { starts, lengths } = strings;
  const bytes = viewOf(strings.bytes);
  let length = 0;
  for (let field = 0; field < words.length;) {
    const type = typeAt(words, field);
    const end = nextField(words, field);
    const key = keyAt(words, field);
    length = putBytes(length, bytes, starts[key], lengths[key]);
    text[length++] = COMMA;
    for (let at = field + FIELD_HEAD; at < end; at++) {
      const word = words[at];
      if (type === TypeCode.string) length = putBytes(length, bytes, starts[word], lengths[word]);
      else {
        reserve(length + LONGEST_NUMBER);
        length = type === TypeCode.float ? putFloat(length, word) : putInteger(length, word);
      }
      if (at + 1 < end) text[length++] = SEMICOLON;
    }
    text[length++] = COMMA;
    text[length++] = CR;
    text[length++] = LF;
    field = end;
  }
  return text.slice(0, length);
}

function reserve(length: number): void {
  if (length + PUNCTUATION <= text.length) return;
  checkLimit('the size of the record as text', length, LIMITS.assetBytes);
  const larger = new Uint8Array(length * 2);
  larger.set(text);
  text = larger;
  textView = viewOf(larger);
}

/** Most of the text is keys, which are too short for `set` to pay, so they go four bytes at a time. */
function putBytes(at: number, bytes: DataView, start: number, count: number): number {
  reserve(at + count);
  const target = textView;
  let i = 0;
  for (; i + 4 <= count; i += 4) target.setInt32(at + i, bytes.getInt32(start + i, true), true);
  for (; i < count; i++) target.setUint8(at + i, bytes.getUint8(start + i));
  return at + count;
}

function putAscii(at: number, ascii: string): number {
  for (let i = 0; i < ascii.length; i++) text[at + i] = ascii.charCodeAt(i);
  return at + ascii.length;
}

/** The last `count` digits of a number below 2^32. */
function putDigits(at: number, value: number, count: number): number {
  for (let i = at + count - 1; i >= at; i--) {
    const rest = (value / 10) >>> 0;
    text[i] = ZERO + value - rest * 10;
    value = rest;
  }
  return at + count;
}

function putInteger(at: number, value: number): number {
  if (value < 0) text[at++] = MINUS;
  const magnitude = Math.abs(value);
  let count = 1;
  for (let bound = 10; magnitude >= bound; bound *= 10) count++;
  return putDigits(at, magnitude, count);
}

/** Without an exponent, which the games' own files never have. */
function allDecimals(magnitude: number): string {
  const [mantissa, exponent] = shortestFloat(magnitude).toExponential().split('e');
  const [digits, power] = [mantissa.replace('.', ''), Number(exponent)];
  return power < 0 ? `0.${'0'.repeat(-power - 1)}${digits}` : `${shortestFloat(magnitude)}`;
}

/** As C's `%f` prints it, or with more decimals where those six would be read back as another float. */
function putFloat(at: number, word: number): number {
  const magnitude = Math.abs(wordToFloat(word));
  if (Number.isNaN(magnitude)) return putAscii(at, 'nan');
  if (word < 0) text[at++] = MINUS;
  if (magnitude === Infinity) return putAscii(at, 'inf');
  const whole = Math.floor(magnitude);
  // The product is exact, since 24 bits times a million fit a double.
  const millionths = Math.round((magnitude - whole) * MILLION);
  if (Math.fround(whole + millionths / MILLION) !== magnitude) return putAscii(at, allDecimals(magnitude));
  at = whole < 2 ** 31 ? putInteger(at, millionths === MILLION ? whole + 1 : whole) : putAscii(at, `${BigInt(whole)}`);
  text[at++] = POINT;
  return putDigits(at, millionths, DECIMALS);
}
