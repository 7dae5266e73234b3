import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import { concat } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { invalid } from '../../bytes/errors';
import { checkLimit, KiB, MiB } from '../../bytes/limits';
import { CODE_PAGES, decodeText, isValidText } from '../../codecs/text';
import type { AssetContext, Setting } from '../../model/asset';
import { choose } from '../common/settings';

const ENCODINGS: Record<string, string> = {
  ...CODE_PAGES,
  'utf-16le': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16 BE)',
};
/** Our labels for those of chardet's encodings that differ by more than case. */
const LABELS: Record<string, string | undefined> = {
  GB18030: 'gbk',
  'ISO-8859-1': 'windows-1252',
  'ISO-8859-2': 'windows-1250',
  'ISO-8859-9': 'windows-1254',
};
const SAMPLE_SIZE = 8 * KiB;
const LONGEST_SAMPLE_LINE = KiB;
/** A text that is read as a table has a lower limit, because each of its bytes can become a cell. */
const MAX_TABLE_SIZE = 32 * MiB;
const LINE_FEED = 0x0a;

/**
 * The one rule for text that the user has chosen no encoding for: Unicode or the archive's code page, if the whole
 * file is valid in it, and else the library's first guess that it is valid in. Plain ASCII counts as the code page, so
 * that what is typed into it suits the game.
 */
export const guessEncoding = (bytes: Uint8Array, codePage = 'utf-8'): string => examine(bytes, codePage).encoding;

/** `resembles` is chardet's best guess, where it was asked. */
function examine(bytes: Uint8Array, codePage: string): { encoding: string; resembles?: string } {
  const known = unicodeOf(bytes) ?? (isValidText(bytes, codePage) ? codePage : undefined);
  if (known) return { encoding: known };
  const guesses = analyse(sampleOf(bytes))
    .map(({ name }) => LABELS[name] ?? name.toLowerCase())
    .filter((label) => label in CODE_PAGES);
  return { encoding: guesses.find((guess) => isValidText(bytes, guess)) ?? codePage, resembles: guesses[0] };
}

/** The Unicode encoding that an editor or a spreadsheet has saved a file in, if any. Few still mark their UTF-8. */
export const unicodeOf = (bytes: Uint8Array): string | undefined =>
  getBOMEncoding(bytes) ?? (isUnmarkedUtf8(bytes) ? 'utf-8' : undefined);

export const isUnmarkedUtf8 = (bytes: Uint8Array): boolean =>
  !getBOMEncoding(bytes) && bytes.some((byte) => byte >= 0x80) && isValidText(bytes, 'utf-8');

/** chardet is too slow for a whole file, so it is given the first lines that are not plain ASCII. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const lines: Uint8Array[] = [];
  for (let at = 0, size = 0; at < bytes.length && size < SAMPLE_SIZE; at++) {
    if (bytes[at] < 0x80) continue;
    const start = Math.max(bytes.lastIndexOf(LINE_FEED, at) + 1, at - LONGEST_SAMPLE_LINE);
    const rest = bytes.subarray(at, at + SAMPLE_SIZE);
    at += Math.min(rest.indexOf(LINE_FEED) >>> 0, rest.length);
    lines.push(bytes.subarray(start, at + 1));
    size += at + 1 - start;
  }
  return concat(lines);
}

interface Choice {
  encoding: Setting;
  /** Holds a warning if some characters cannot be decoded. */
  warnings: string[];
}

/** The encoding that the user chose, or else the one that `bytes` are in. */
function chooseEncoding(context: AssetContext, bytes: Uint8Array): Choice {
  const chosen = context.settings.encoding;
  const { encoding: usual, resembles = usual } = chosen ? { encoding: chosen } : examine(bytes, context.codePage);
  const encoding = choose(context, 'encoding', 'Encoding', ENCODINGS, usual);
  let loss: string | undefined;
  if (!isValidText(bytes, usual)) loss = `some of its bytes are not valid in ${ENCODINGS[usual]}`;
  else if (resembles !== usual) {
    loss = `some of its text looks like ${ENCODINGS[resembles]} and some is not, so ${ENCODINGS[usual]} may garble a part`;
  }
  if (loss && context.refusesLoss) throw invalid(`${loss}. Choose its encoding to convert it anyway`);
  return { encoding, warnings: loss ? [loss] : [] };
}

export function readText(bytes: Uint8Array, context: AssetContext): Choice & { text: string } {
  const choice = chooseEncoding(context, bytes);
  return { ...choice, text: decodeText(bytes, choice.encoding.value) };
}

export function readTableText(bytes: Uint8Array, context: AssetContext): ReturnType<typeof readText> {
  checkLimit('the size of a text to read as a table', bytes.length, MAX_TABLE_SIZE);
  return readText(bytes, context);
}

/** One encoding for all the strings of a binary file. */
export function stringDecoder(
  strings: readonly Uint8Array[],
  context: AssetContext,
): Choice & { decode(string: Uint8Array): string } {
  const lines = new ByteBuilder();
  for (const string of strings) lines.bytes(string).u8(LINE_FEED);
  const choice = chooseEncoding(context, lines.finish());
  return { ...choice, decode: (string) => decodeText(string, choice.encoding.value) };
}
