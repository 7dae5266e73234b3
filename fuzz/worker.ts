import { parentPort, workerData } from 'node:worker_threads';
import { toFailure } from '../src/bytes/errors';
import { MiB } from '../src/bytes/limits';
import { seededRandom } from '../src/testing/random';
import type { Order, Report } from './fuzz';
import { mutate, pick } from './mutate';
import { TARGETS } from './targets';

/** No seed is over 48 KiB, so that a larger array can only follow from a false count. */
const MAX_ARRAY_BYTES = 64 * MiB;

const { cases, seed, names, only, resume, current } = workerData as Order;
const report = (message: Report): void => parentPort?.postMessage(message);

/** Kept as well as thrown, since the code under test may catch it. */
let excess: Error | undefined;

// A thread's resource limits cover its heap, but not its typed arrays.
for (const Kind of [
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
]) {
  const capped = new Proxy(Kind, {
    construct(_, parameters) {
      const size = typeof parameters[0] === 'number' ? parameters[0] * Kind.BYTES_PER_ELEMENT : 0;
      if (size <= MAX_ARRAY_BYTES) return Reflect.construct(Kind, parameters);
      excess = new Error(`${size} bytes were allocated at once`);
      throw excess;
    },
  });
  // Libraries compare an array's constructor with the global one.
  Kind.prototype.constructor = capped;
  Object.assign(globalThis, { [Kind.name]: capped });
}

const unknown = names.find((name) => !TARGETS.some((target) => target.name === name));
if (unknown) throw new Error(`there is no target ${unknown}, only ${TARGETS.map(({ name }) => name).join(', ')}`);
const chosen = TARGETS.filter(({ name }) => names.length === 0 || names.includes(name));
const prepared = [];
for (const target of chosen) prepared.push({ ...target, seeds: await target.seeds() });
const targets = prepared.filter(({ seeds }) => seeds.length > 0);
const allShares = targets.reduce((sum, { share }) => sum + share, 0);

for (const { name, share, seeds } of targets.slice(
  Math.max(
    0,
    targets.findIndex(({ name }) => name === resume?.target),
  ),
)) {
  report({ kind: 'start', target: name });
  const end = only === undefined ? Math.ceil((cases * share) / allShares) : only + 1;
  for (let index = name === resume?.target ? resume.index : (only ?? 0); index < end; index++) {
    Atomics.store(current, 0, index);
    const random = seededRandom(Math.imul(seed, 0x9e3779b1) ^ Math.imul(index, 0x85ebca6b));
    const sample = pick(seeds, random);
    let fault: unknown;
    try {
      await sample.run(mutate(sample.bytes, random, sample.isText), random);
      Atomics.add(current, 2, 1);
    } catch (error) {
      if (toFailure(error).kind === 'internal') fault = error;
    }
    fault = excess ?? fault;
    excess = undefined;
    Atomics.add(current, 1, 1);
    if (fault) report({ kind: 'finding', index, sample: sample.name, problem: (fault as Error).stack ?? `${fault}` });
  }
  report({ kind: 'end', cases: Atomics.exchange(current, 1, 0), accepted: Atomics.exchange(current, 2, 0) });
}
