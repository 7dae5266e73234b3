import { invalid } from '../../bytes/errors';
import { checkLimit } from '../../bytes/limits';

/** What to look for. The `text` of a mention is the path of a file. */
export interface Pattern {
  kind: 'text' | 'regex' | 'hex' | 'mention';
  text: string;
  matchCase?: boolean;
}

/** A range of bytes. */
export interface Match {
  start: number;
  end: number;
  /** Absent for ASCII, which reads the same in every code page, and for hex. */
  encoding?: string;
}

/** The first match from an offset on. Offsets must not go back. */
export type NextMatch = (from: number) => Match | undefined;

/** Starts on a window of a file. `head` is the start of that file. */
export type ByteMatcher = (bytes: Uint8Array, head: Uint8Array) => NextMatch;

const MAX_LENGTH = 4000;
const EVERY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);

/** For each byte of a hex pattern, the values that it may have. `?` stands for any digit. */
export function parseHex(typed: string): number[][] {
  const groups = typed.split(/0x|\\x|[\s,:-]/i).map((group) => (group === '?' ? '??' : group.toLowerCase()));
  const wrong = groups.find((group) => !/^(?:[\da-f?]{2})*$/.test(group));
  if (wrong) throw invalid(`expected pairs of hex digits, with ? for any digit, as in "4D 5A ?? 0?"; found "${wrong}"`);
  const pairs = groups.join('').match(/../g) ?? [];
  if (pairs.every((pair) => pair === '??')) throw invalid('a hex pattern needs at least one digit that is no wildcard');
  const fits = (digit: string, value: number): boolean => digit === '?' || Number.parseInt(digit, 16) === value;
  return pairs.map(([high, low]) => EVERY_BYTE.filter((byte) => fits(high, byte >> 4) && fits(low, byte & 0xf)));
}

export function parseExpression({ text, matchCase }: Pattern): RegExp {
  // Unicode mode refuses harmless escapes such as `\-`, so it is on only where its syntax is used.
  const unicode = /\\[pPu]\{/.test(text) ? 'u' : '';
  try {
    return new RegExp(text, `gm${matchCase ? '' : 'i'}${unicode}`);
  } catch (error) {
    throw invalid(`"${text}" is no regular expression: ${String(error).split(': ').at(-1)?.toLowerCase()}`);
  }
}

/** Whether a match can be much longer than the pattern, through a repeat or a back-reference. */
export const canMatchLong = ({ kind, text }: Pattern): boolean => kind === 'regex' && /[*+{]|\\[1-9k]/.test(text);

/** Fails for a pattern that cannot be searched for. It runs no expression, so it is safe on any thread. */
export function checkPattern(pattern: Pattern): void {
  const { kind, text } = pattern;
  if (text === '') throw invalid('there is nothing to search for');
  checkLimit('the length of the pattern', text.length, MAX_LENGTH);
  if (kind === 'hex') parseHex(text);
  if (kind === 'regex') parseExpression(pattern);
  if (kind === 'mention' && /(^|[\\/])\s*$/.test(text)) throw invalid(`expected the path of a file, found "${text}"`);
}
