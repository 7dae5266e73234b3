import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] }));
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

const afterMessages = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

test('jobs end one after the other, the oldest first', async () => {
  const turns = new Turns();
  let order = '';
  await Promise.all([...'abc'].map((name) => work(turns, 3, () => (order += name))));
  expect(order).toBe('aaabbbccc');
  expect(turns.isBusy).toBe(false);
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

test('a rest holds the jobs until the last one asked for is over', async () => {
  const turns = new Turns();
  let steps = 0;
  turns.rest(50);
  const done = work(turns, 2, () => steps++);
  vi.advanceTimersByTime(40);
  turns.rest(50);
  vi.advanceTimersByTime(40);
  await afterMessages();
  expect([steps, turns.isBusy]).toEqual([0, true]);
  vi.advanceTimersByTime(10);
  await done;
  expect(steps).toBe(2);
});
