import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import type { Bytes } from '../../bytes/arrays';
import { KiB } from '../../bytes/limits';

/** What the library gives from the first sound multi-byte character on, if none is broken. */
const SOUND_UTF8 = 80;
const SAMPLE_SIZE = 64 * KiB;

/** The Unicode encoding that an editor or a spreadsheet has saved a file in, if any. Few still mark their UTF-8. */
export const unicodeOf = (bytes: Bytes): string | undefined =>
  getBOMEncoding(bytes) ?? (isUnmarkedUtf8(bytes) ? 'utf-8' : undefined);

export function isUnmarkedUtf8(bytes: Bytes): boolean {
  if (getBOMEncoding(bytes)) return false;
  // The library is slow, and plain ASCII tells it nothing.
  const start = bytes.findIndex((byte) => byte >= 0x80);
  const matches = start < 0 ? [] : analyse(bytes.subarray(start, start + SAMPLE_SIZE));
  return matches.some(({ name, confidence }) => name === 'UTF-8' && confidence >= SOUND_UTF8);
}
