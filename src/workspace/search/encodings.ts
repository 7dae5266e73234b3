import { openingText } from '../../assets/common/probing';
import { guessEncoding } from '../../assets/text/encoding';
import { type Bytes, hasSignature, utf8 } from '../../bytes/arrays';
import { LIMITS } from '../../bytes/limits';
import { CODE_PAGES, loadEncoder, type TextEncode } from '../../codecs/text';
import { HEAD_SIZE } from '../../model/format';
import { SPELLINGS } from '../../model/paths';
import type { OpenedEntry } from '../bulk/open-item';
import { Needle } from './needles';
import type { Pattern } from './pattern';

export const UTF16 = 'utf-16le';

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

export const startsAsUtf16 = (head: Uint8Array): boolean => hasSignature(head, '\xff\xfe');

/** The encodings of these games that leave ASCII as it is, and the one that an archive is set to. */
export const narrowEncodings = (codePage: string): string[] => [
  ...new Set(['utf-8', SPELLINGS.korean, SPELLINGS.western, codePage]),
];

/** Whether a pattern asks for characters outside ASCII, as they are or by an escape. */
export const dependsOnEncoding = ({ kind, text }: Pattern): boolean =>
  !isAscii(text) || (kind === 'regex' && /\\(?:[pPu]|x[89a-fA-F])/.test(text));

export type Searched = Pick<OpenedEntry, 'content' | 'read'>;

/** The code page that the viewer shows a file in, if it is text in one. `start` is the file's first chunk. */
export async function codePageOfText(
  entry: Searched,
  start: Bytes,
  codePage: string,
  chosen?: string,
): Promise<string | undefined> {
  if (chosen) return chosen in CODE_PAGES ? chosen : undefined;
  const { size } = entry.content;
  if (openingText({ head: start.subarray(0, HEAD_SIZE), size, path: '' }) === undefined) return undefined;
  const bytes = start.length < size && size <= LIMITS.assetBytes ? await entry.read() : start;
  const encoding = guessEncoding(bytes, codePage);
  return encoding !== 'utf-8' && encoding in CODE_PAGES ? encoding : undefined;
}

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
