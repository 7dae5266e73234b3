import { decodeText } from '../../../codecs/text';

/** ISO 6937's accents, each of which stands before its letter, as combining marks. */
const ACCENTS: Record<string, string> = {
  A: '\u0300',
  B: '\u0301',
  C: '\u0302',
  D: '\u0303',
  H: '\u0308',
  J: '\u030a',
  K: '\u0327',
};
/** ISO 6937's letters that are no accented form of another. */
const LETTERS: Record<string, string> = {
  a: 'Æ',
  i: 'Ø',
  j: 'Œ',
  l: 'Þ',
  q: 'æ',
  s: 'ð',
  y: 'ø',
  z: 'œ',
  '{': 'ß',
  '|': 'þ',
};
// oxlint-disable-next-line no-control-regex
const ESCAPE = /\x1b(?:([ -/][0-?])|N([A-DHJK])([A-Za-z])|N([aijlqsyz{|]))/g;

/** Excel writes a character as ESC and the two halves of its Western byte, or as ESC, N and its ISO 6937 form. */
export const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, halves: string | undefined, accent: string, base: string, letter: string | undefined) => {
    if (letter) return LETTERS[letter];
    if (!halves) return (base + ACCENTS[accent]).normalize('NFC');
    const byte = ((halves.charCodeAt(0) & 0xf) << 4) | (halves.charCodeAt(1) & 0xf);
    return decodeText(Uint8Array.of(byte), 'windows-1252');
  });
