/** A long loop calls this often, and waits if it gets a promise: the thread then attends to other things. */
export type TakeTurn = () => Promise<void> | undefined;

/** Handed to anything that may take long. */
export interface Job {
  signal: AbortSignal;
  /** `done` and `total` count bytes. Cheap enough to call for every piece. */
  progress(done: number, total: number): void;
  /** Present where a user is waiting for the same thread. */
  takeTurn?: TakeTurn;
}

/** For callers that neither watch nor cancel. */
export const UNWATCHED: Job = { signal: new AbortController().signal, progress: () => {} };

/** Steps that are too short to look at the clock after each. */
const STEPS_AT_ONCE = 512;

/** `items.forEach(step)` for a long list, without holding up the thread. */
export async function inTurns<T>(items: ArrayLike<T>, job: Job, step: (item: T, index: number) => void): Promise<void> {
  for (let start = 0; start < items.length; start += STEPS_AT_ONCE) {
    const end = Math.min(items.length, start + STEPS_AT_ONCE);
    for (let index = start; index < end; index++) step(items[index], index);
    await job.takeTurn?.();
    job.signal.throwIfAborted();
  }
}
