import { expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { memorySource } from '../../bytes/source';
import { UNWATCHED } from '../../model/job';
import { findBytes } from './find-bytes';

const STRADDLING = 2 * MiB - 2;
const LAST = 5 * MiB - 6;
const bytes = new Uint8Array(5 * MiB);
for (const offset of [10, STRADDLING, LAST]) bytes.set(utf8('Needle'), offset);

test.each([
  { from: 0, backwards: false, found: 10 },
  { from: 11, backwards: false, found: STRADDLING },
  { from: STRADDLING + 1, backwards: false, found: LAST },
  { from: LAST + 1, backwards: false, found: 10 },
  { from: LAST - 1, backwards: true, found: STRADDLING },
  { from: 10, backwards: true, found: 10 },
  { from: 9, backwards: true, found: LAST },
])('from $from, backwards $backwards', async ({ found, ...direction }) => {
  const search = { text: 'nEEDLE', encoding: 'utf-8', ...direction };
  expect(await findBytes(memorySource(bytes), search, UNWATCHED)).toEqual({ offset: found, length: 6 });
});

const firstIn = async (content: Bytes, text: string, encoding?: string) =>
  (await findBytes(memorySource(content), { text, encoding, from: 0, backwards: false }, UNWATCHED))?.offset;

test.each(['4D 5A', '4d5a', '0x4D, 0x5A', '\\x4d\\x5a', '4? 5A'])('the bytes %j match exactly', async (typed) => {
  expect(await firstIn(utf8('mz MZ'), typed)).toBe(3);
});

test('case goes by letters, not by bytes', async () => {
  expect(await firstIn(utf8('der Bär'), 'BÄR', 'utf-8')).toBe(4);
  // Two syllables whose second bytes are "a" and "A".
  expect(await firstIn(Uint8Array.of(0x81, 0x61, 0x81, 0x41), '갂', 'euc-kr')).toBe(2);
});

test('what cannot be searched for is refused', async () => {
  await expect(firstIn(bytes, '4D 5')).rejects.toThrow('pairs of hex digits');
  await expect(firstIn(bytes, '갂', 'windows-1252')).rejects.toThrow('cannot be written');
});
