import { expect, test } from 'vitest';
import { Arena } from './arena';

test('pieces are aligned and apart, also those that do not fit', () => {
  const arena = new Arena(16);
  const pieces = [3, 9, 5].map((size) => arena.allocate(size).fill(size));
  expect(pieces.map((piece) => [piece.byteOffset % 4, piece.length, ...new Set(piece)])).toEqual([
    [0, 3, 3],
    [0, 9, 9],
    [0, 5, 5],
  ]);
});

test('after a reset the same memory comes back zeroed', () => {
  const arena = new Arena(16);
  const first = arena.allocate(8).fill(1);
  arena.reset();
  const second = arena.allocate(8);
  expect(second.buffer).toBe(first.buffer);
  expect(second).toEqual(new Uint8Array(8));
});
