import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { guessEncoding, isUnmarkedUtf8, unicodeOf } from './encoding';

const PROSE = 'the sword of the king and the queen of the café in the north';

test('English prose with one accent is read in the encoding it was saved in', () => {
  expect(guessEncoding(utf8(PROSE))).toBe('utf-8');
  expect(guessEncoding(Buffer.from(PROSE, 'latin1'))).toBe('windows-1252');
});

test('only marked text and sound multi-byte text count as Unicode', () => {
  expect(unicodeOf(utf8('plain'))).toBeUndefined();
  expect(unicodeOf(Buffer.from(PROSE, 'latin1'))).toBeUndefined();
  expect(unicodeOf(Uint8Array.of(0xff, 0xfe, 0x61, 0))).toBe('utf-16le');
  expect(isUnmarkedUtf8(utf8(PROSE))).toBe(true);
  expect(isUnmarkedUtf8(utf8(`\ufeff${PROSE}`))).toBe(false);
});
