import { latin1fromString } from '@exodus/bytes/single-byte.js';
import { decodeText, isValidText } from '../../../../codecs/text';
import type { AssetContext, Setting } from '../../../../model/asset';
import { SPELLINGS } from '../../../../model/paths';
import { isUnmarkedUtf8, stringDecoder } from '../../encoding';

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Whatever a client's language, it names its files in Korean. */
export function decodeFileName(name: string): string {
  if (isAscii(name)) return name;
  const bytes = latin1fromString(name);
  const isKorean = isValidText(bytes, SPELLINGS.korean);
  return decodeText(bytes, !isKorean && isUnmarkedUtf8(bytes) ? 'utf-8' : SPELLINGS.korean);
}

export interface TextDecoding {
  decode(string: string): string;
  encoding: Setting;
  warnings: string[];
}

/** One encoding for the text that players read. `strings` must not include names of files. */
export function textDecoding(strings: readonly string[], context: AssetContext): TextDecoding {
  const { decode, encoding, warnings } = stringDecoder(
    [latin1fromString(strings.filter((string) => !isAscii(string)).join('\n'))],
    context,
  );
  return { encoding, warnings, decode: (string) => (isAscii(string) ? string : decode(latin1fromString(string))) };
}
