import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

/** A job whose every step uses up its turn. */
async function work(turns: Turns, steps: number, step: () => void) {
  const takeTurn = turns.join();
  for (let count = 0; count < steps; count++) {
    await takeTurn();
    step();
    vi.advanceTimersByTime(10);
  }
}

test('jobs end one after the other, the oldest first', async () => {
  const turns = new Turns();
  let order = '';
  await Promise.all([...'abc'].map((name) => work(turns, 3, () => (order += name))));
  expect(order).toBe('aaabbbccc');
});

test('a job goes on without waiting until its turn is used up', async () => {
  const takeTurn = new Turns().join();
  await takeTurn();
  expect(takeTurn()).toBeUndefined();
  vi.advanceTimersByTime(10);
  const next = takeTurn();
  expect(next).toBeInstanceOf(Promise);
  await next;
});
