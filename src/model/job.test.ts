import { expect, test } from 'vitest';
import { inTurns, UNWATCHED } from './job';

const ITEMS = Array.from({ length: 5000 }, (_, index) => index * 2);

test('a long list is gone through in order, with turns for others between', async () => {
  const seen: number[] = [];
  const turnsAt: number[] = [];
  const takeTurn = async () => void turnsAt.push(seen.length);
  await inTurns(ITEMS, { ...UNWATCHED, takeTurn }, (item, index) => (seen[index] = item));
  expect(seen).toEqual(ITEMS);
  expect(turnsAt.filter((count) => count < ITEMS.length).length).toBeGreaterThan(4);
});

test('a cancel that arrives between turns ends it', async () => {
  const cancel = new AbortController();
  let steps = 0;
  const job = { ...UNWATCHED, signal: cancel.signal, takeTurn: async () => cancel.abort(new Error('Cancelled')) };
  await expect(inTurns(ITEMS, job, () => steps++)).rejects.toThrow('Cancelled');
  expect(steps).toBeLessThan(ITEMS.length);
});
