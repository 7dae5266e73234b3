import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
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
  const search = { pattern: utf8('nEEDLE'), ignoreCase: true, ...direction };
  expect(await findBytes(memorySource(bytes), search, UNWATCHED)).toBe(found);
});

test('bytes match exactly', async () => {
  const search = { pattern: utf8('needle'), ignoreCase: false, from: 0, backwards: false };
  expect(await findBytes(memorySource(bytes), search, UNWATCHED)).toBeUndefined();
});
