import { hexNumber, toHex } from '../../bytes/arrays';
import { KiB } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import { UTF16 } from './encodings';
import type { Match } from './pattern';

/** What matched, with what stands around it. */
export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

export interface ContentHit extends Excerpt {
  offset: number;
  length: number;
  /** In a text file; counted from 1. */
  line?: number;
  /** Absent for ASCII and for hex. */
  encoding?: string;
}

/** For a hit in a field's key, `after` goes on into its values. */
export interface FieldHit extends Excerpt {
  field: string;
  part: 'key' | 'value';
  /** Which of several values, counted from 0. */
  element?: number;
}

export type Hit = ContentHit | FieldHit;

/** How much of a chunk is seen again with the next, on each side of their boundary. No match across it can be longer. */
export const OVERLAP = 64 * KiB;

export const describePieces = (path: string): string =>
  `${path} is too large to search in one piece, so a match of more than ${OVERLAP / KiB} KB may be cut or missed there`;

const CHARACTERS_BEFORE = 48;
const CHARACTERS_AFTER = 120;
const MAX_MATCH_CHARACTERS = 200;
/** These bytes hold the context in any encoding, with room for a decoder that starts inside a character. */
const DECODED_BYTES = 640;
const HEX_BYTES_AROUND = 8;
const MAX_HEX_MATCH_BYTES = 64;

/** Context ends with its line or, in a binary file, with its string. */
const BREAK = /[^\P{Cc}\t]/u;

export function textExcerpt(bytes: Uint8Array, { start, end }: Match, encoding: string): Excerpt {
  const decode = (from: number, to: number): string => decodeText(bytes.subarray(from, to), encoding);
  const isWide = encoding === UTF16;
  let first = start;
  let last = end;
  if (isWide) [first, last] = [Math.max(start % 2, start - DECODED_BYTES), end + DECODED_BYTES];
  else {
    const isInside = (byte: number): boolean => byte >= 0x20 || byte === 0x09;
    while (first > start - DECODED_BYTES && isInside(bytes[first - 1])) first--;
    while (last < end + DECODED_BYTES && isInside(bytes[last])) last++;
  }
  const before = (decode(first, start).split(BREAK).at(-1) ?? '').trimStart();
  const [after] = decode(end, last).split(BREAK, 1);
  return {
    before: before.length > CHARACTERS_BEFORE ? `…${[...before].slice(-CHARACTERS_BEFORE).join('')}` : before,
    match: shortened(decode(start, Math.min(end, start + DECODED_BYTES)), MAX_MATCH_CHARACTERS),
    after: shortened(after.trimEnd(), CHARACTERS_AFTER),
  };
}

export const shortened = (text: string, length = CHARACTERS_AFTER): string =>
  text.length > length ? `${[...text].slice(0, length).join('')}…` : text;

export function hexExcerpt(bytes: Uint8Array, { start, end }: Match): Excerpt {
  const digits = (from: number, to: number): string => toHex(bytes.subarray(Math.max(0, from), to), ' ').toUpperCase();
  return {
    before: `${digits(start - HEX_BYTES_AROUND, start)} `.trimStart(),
    match: shortened(digits(start, end), MAX_HEX_MATCH_BYTES * 3),
    after: ` ${digits(end, end + HEX_BYTES_AROUND)}`.trimEnd(),
  };
}

/** Where in its file a hit is, for people, who count lines and items from 1. */
export function placeOf(hit: Hit): string {
  if ('field' in hit) return hit.element === undefined ? hit.field : `${hit.field}[${hit.element + 1}]`;
  return hit.line === undefined ? hexNumber(hit.offset) : `${hit.line}`;
}
