import { MessageChannel } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { locked } from '../../bytes/errors';
import { type Call, clientOf, invokeLocally, resident } from '../../workspace/service';
import { Connection, serve, type Thread } from './protocol';
import { ThreadPool } from './thread-pool';

const never = new Promise<never>(() => {});

let lastShared: object | undefined;

const methods = {
  double: (value: number) => value * 2,
  refuse() {
    throw locked('needs a key');
  },
  unclonable: () => () => {},
  async count(limit: number, call: Call<number>) {
    call.progress(1, limit);
    for (let piece = 0; piece < limit; piece++) await call.emit(piece);
    return 'done';
  },
  wait: (_: null, { signal }: Call) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
  hang: () => never,
  thread: (_: null, _call: Call, thread: number) => thread,
  isSameAsLast({ shared }: { shared: object }) {
    const isSame = shared === lastShared;
    lastShared = shared;
    return { isSame, shared };
  },
  /** Stands for a call that is held up by a stuck neighbour on the first thread. */
  hangOnFirstThread: (_: null, _call: Call, thread: number) => (thread === 0 ? never : thread),
};
const SERVICE = { test: async () => methods };

function fakeThreads() {
  const crashes: ((message: string) => void)[] = [];
  const start = (): Thread => {
    const [near, far] = Object.values(new MessageChannel()).map((port) => ({
      send: (message: unknown) => port.postMessage(message),
      listen: (receive: (message: never) => void) => port.on('message', receive).unref(),
      terminate: () => port.close(),
    }));
    serve(far, invokeLocally(SERVICE, crashes.length));
    return { ...near, onCrash: (report) => crashes.push(report) };
  };
  return { start, crashes };
}

const connect = () => clientOf<typeof SERVICE>(new Connection(fakeThreads().start()).invoke).test;

test('a call gives its result, or its error with the kind', async () => {
  const remote = connect();
  expect(await remote.double(21)).toBe(42);
  await expect(remote.refuse(null)).rejects.toMatchObject({ kind: 'locked', message: 'needs a key' });
  await expect(remote.unclonable(null)).rejects.toMatchObject({ kind: 'internal' });
});

test('progress and pieces arrive in order, and a piece that is refused fails the call', async () => {
  const remote = connect();
  const seen: unknown[] = [];
  const result = await remote.count(3, {
    onProgress: (...told) => seen.push(told),
    onPiece: (piece) => void seen.push(piece),
  });
  expect([...seen, result]).toEqual([[1, 3], 0, 1, 2, 'done']);
  await expect(remote.count(3, { onPiece: () => Promise.reject(locked('disk')) })).rejects.toMatchObject({
    kind: 'locked',
  });
});

test('a call can be cancelled', async () => {
  await expect(connect().wait(null, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ kind: 'cancelled' });
});

test('a pool replaces a thread that dies', async () => {
  const { start, crashes } = fakeThreads();
  const remote = clientOf<typeof SERVICE>(new ThreadPool(1, start).invoke).test;
  const lost = remote.hang(null);
  await vi.waitUntil(() => crashes.length > 0);
  crashes[0]('out of memory');
  await expect(lost).rejects.toThrow(/stopped unexpectedly: out of memory/);
  expect(await Promise.all([1, 2, 3, 4, 5].map((value) => remote.double(value)))).toEqual([2, 4, 6, 8, 10]);
});

test('a pool stops a thread that ignores a cancel, and runs its other call again', async () => {
  const remote = clientOf<typeof SERVICE>(new ThreadPool(1, fakeThreads().start).invoke).test;
  const stuck = remote.hang(null, { signal: AbortSignal.timeout(20) });
  const neighbour = remote.hangOnFirstThread(null);
  await expect(stuck).rejects.toMatchObject({ kind: 'cancelled' });
  expect(await neighbour).toBe(1);
});

test('a resident value crosses once, and again after others have pushed it out', async () => {
  const remote = connect();
  const shared = resident({ number: -1 });
  expect(await remote.isSameAsLast({ shared })).toEqual({ isSame: false, shared });
  expect(await remote.isSameAsLast({ shared })).toEqual({ isSame: true, shared });
  for (let number = 0; number < 9; number++) {
    expect((await remote.isSameAsLast({ shared: resident({ number }) })).shared).toEqual({ number });
  }
  expect(await remote.isSameAsLast({ shared })).toEqual({ isSame: false, shared });
});
