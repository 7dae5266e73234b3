import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import type { Bytes } from '../../bytes/arrays';

/** What the library gives from the first sound multi-byte character on, if none is broken. */
const SOUND_UTF8 = 80;

/** The Unicode encoding that an editor has saved a `.dbr` in, if any. Notepad no longer marks its UTF-8. */
export const unicodeOf = (bytes: Bytes): string | undefined =>
  getBOMEncoding(bytes) ?? (isUnmarkedUtf8(bytes) ? 'utf-8' : undefined);

export const isUnmarkedUtf8 = (bytes: Bytes): boolean =>
  !getBOMEncoding(bytes) &&
  // The library is slow, and nearly all records are plain ASCII.
  bytes.some((byte) => byte >= 0x80) &&
  analyse(bytes).some(({ name, confidence }) => name === 'UTF-8' && confidence >= SOUND_UTF8);
