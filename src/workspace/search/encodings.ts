import { hasSignature, utf8 } from '../../bytes/arrays';
import { loadEncoder, type TextEncode } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import { Needle } from './needles';

export const UTF16 = 'utf-16le';

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

export const startsAsUtf16 = (head: Uint8Array): boolean => hasSignature(head, '\xff\xfe');

/** The encodings of these games that leave ASCII as it is, and the one that an archive is set to. */
export const narrowEncodings = (codePage: string): string[] => [
  ...new Set(['utf-8', SPELLINGS.korean, SPELLINGS.western, codePage]),
];

/** The forms that a character may take in a match, itself first. */
export type Variants = (character: string) => string[];

export const asTyped: Variants = (character) => [character];

export const inAnyCase: Variants = (character) => {
  const upper = character.toUpperCase();
  const cases = new Set([character, upper, character.toLowerCase(), upper.toLowerCase()]);
  return [...cases].filter((variant) => variant.length === character.length);
};

const encodeUtf16: TextEncode = (text) =>
  new Uint8Array(Uint16Array.from(text.split(''), (unit) => unit.charCodeAt(0)).buffer);

/** Absent where the encoding cannot hold the text. */
export async function needleFor(text: string, encoding: string, variants: Variants): Promise<Needle | undefined> {
  const isPlain = encoding !== UTF16 && isAscii(text);
  const encode = isPlain ? utf8 : encoding === UTF16 ? encodeUtf16 : await loadEncoder(encoding);
  const characters = Array.from(text, (character) => {
    const forms = variants(character).flatMap((variant) => encode(variant) ?? []);
    return forms.filter(({ length }) => length === forms[0].length);
  });
  if (characters.some((forms) => forms.length === 0)) return undefined;
  return new Needle(characters, isPlain ? undefined : encoding);
}

/** `text` in each encoding that can hold it, in both the typed and the composed form of its accents and syllables. */
export async function needlesFor(text: string, encodings: readonly string[], variants: Variants): Promise<Needle[]> {
  const needles = await Promise.all(
    [...new Set([text, text.normalize('NFC')])].flatMap((form) =>
      encodings
        .filter((encoding) => !isAscii(form) || encoding === 'utf-8' || encoding === UTF16)
        .map((encoding) => needleFor(form, encoding, variants)),
    ),
  );
  return needles.filter((needle) => needle !== undefined);
}
