import { expect, it } from 'vitest';
import { looseArchive } from '../../archives/loose';
import { decodePage, encodePage } from './pages';

const record = (...words: number[]) => new Uint8Array(Int32Array.from(words).buffer);

it.each([
  [record(1, 2, 3, 4), record(1, 9, 3, 4), 4],
  [record(1, 1, 1), record(1, 1), 4],
  [record(1, 1), record(1, 1, 1), 0],
  [record(), record(5), 0],
  [record(1, 2), record(3), 8],
])("stores only the part of a record's baseline that its content lacks (%#)", async (baseline, content, extra) => {
  const page = encodePage(new Map([[0, { content, baseline }]]), looseArchive([]), () => 0);
  expect(page.bytes.length).toBe(content.length + extra);
  expect((await decodePage(page))[0].edit).toEqual({ content, baseline });
});
