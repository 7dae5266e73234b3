import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import { concat } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { checkLimit, KiB, MiB } from '../../bytes/limits';
import { CODE_PAGES, decodeText } from '../../codecs/text';
import type { AssetContext, Setting } from '../../model/asset';
import { choose } from '../common/settings';

const ENCODINGS: Record<string, string> = {
  ...CODE_PAGES,
  'utf-16le': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16 BE)',
};
/** The library's names that are not ours in lower case. */
const LABELS: Record<string, string | undefined> = {
  ASCII: 'utf-8',
  GB18030: 'gbk',
  'ISO-8859-1': 'windows-1252',
  'ISO-8859-2': 'windows-1250',
  'ISO-8859-9': 'windows-1254',
};
/** What the library gives from the first sound multi-byte character on, if none is broken. */
const SOUND_UTF8 = 80;
const SAMPLE_SIZE = 8 * KiB;
const LONGEST_SAMPLE_LINE = KiB;
/** Every byte may be a cell of its own. */
const MAX_TABLE_SIZE = 32 * MiB;
const LINE_FEED = 0x0a;

export function guessEncoding(bytes: Uint8Array): string {
  const labels = candidatesFor(bytes).map(({ name }) => LABELS[name] ?? name.toLowerCase());
  return labels.find((label) => label in ENCODINGS) ?? 'utf-8';
}

/** The Unicode encoding that an editor or a spreadsheet has saved a file in, if any. Few still mark their UTF-8. */
export const unicodeOf = (bytes: Uint8Array): string | undefined =>
  getBOMEncoding(bytes) ?? (candidatesFor(bytes).some(isSoundUtf8) ? 'utf-8' : undefined);

export const isUnmarkedUtf8 = (bytes: Uint8Array): boolean =>
  !getBOMEncoding(bytes) && candidatesFor(bytes).some(isSoundUtf8);

type Candidate = ReturnType<typeof analyse>[number];

const isSoundUtf8 = ({ name, confidence }: Candidate): boolean => name === 'UTF-8' && confidence >= SOUND_UTF8;

/** Best first. The library would rank a code page above UTF-8 for English prose with one accent. */
function candidatesFor(bytes: Uint8Array): Candidate[] {
  const sample = sampleOf(bytes);
  const candidates = sample.length > 0 ? analyse(sample) : [];
  return candidates.some(isSoundUtf8) ? candidates.filter(isSoundUtf8) : candidates;
}

/** The library is too slow for a whole file, so it is shown the first lines that are not plain ASCII. */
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

/** The encoding that the user chose, or else the one that `sample` looks like. */
const chooseEncoding = (context: AssetContext, sample: Uint8Array): Setting =>
  choose(context, 'encoding', 'Encoding', ENCODINGS, context.settings.encoding ?? guessEncoding(sample));

export function readText(bytes: Uint8Array, context: AssetContext): { text: string; encoding: Setting } {
  const encoding = chooseEncoding(context, bytes);
  return { text: decodeText(bytes, encoding.value), encoding };
}

export function readTableText(bytes: Uint8Array, context: AssetContext): ReturnType<typeof readText> {
  checkLimit('the size of a text to read as a table', bytes.length, MAX_TABLE_SIZE);
  return readText(bytes, context);
}

/** One encoding for all the strings of a binary file. */
export function stringDecoder(
  strings: readonly Uint8Array[],
  context: AssetContext,
): { decode(string: Uint8Array): string; encoding: Setting } {
  const lines = new ByteBuilder();
  for (const string of strings) lines.bytes(string).u8(LINE_FEED);
  const encoding = chooseEncoding(context, lines.finish());
  return { decode: (string) => decodeText(string, encoding.value), encoding };
}
