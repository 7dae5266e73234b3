import { concerning } from '../../bytes/errors';
import { KiB, MiB } from '../../bytes/limits';
import { inTurns, type Job } from '../../model/job';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { type Batch, batchOf } from './batch';

const MIN_BATCH_BYTES = 512 * KiB;
const MAX_BATCH_BYTES = 8 * MiB;
/** Counted for each entry on top of its size, which keeps a batch of tiny entries short. */
const ENTRY_COST = 2 * KiB;
/** Assumed where the unpacked size is not stored. */
const USUAL_EXPANSION = 4;

/** The files that one pool task decodes, with their entries as the batch that is sent to it. */
export interface FileGroup {
  files: number[];
  batch: Batch;
  /** Roughly their unpacked bytes. */
  weight: number;
  /** A single entry that is too large to hold: it must be streamed. */
  isHuge: boolean;
}

export interface BulkWork<Result> {
  /** Starts a pool task. Several run at once. */
  run(group: FileGroup, signal: AbortSignal): Promise<Result>;
  /** Takes the results one at a time, in order. Decoding waits for it. `'stop'` ends the job early. */
  take(result: Result, group: FileGroup): void | 'stop' | Promise<undefined | 'stop'> | Promise<void>;
}

/** Runs `work` over `files` in the order they lie on disk, with only a few batches in memory at a time. */
export async function runBatches<Result>(
  catalog: Catalog,
  files: ArrayLike<number>,
  pool: Pool,
  job: Job,
  work: BulkWork<Result>,
): Promise<void> {
  const ordered = await inDiskOrder(catalog, files, job);
  const weights = new Float64Array(ordered.length);
  let total = 0;
  await inTurns(ordered, job, (file, index) => (total += weights[index] = weightOf(catalog, file)));
  const batchBytes = Math.min(MAX_BATCH_BYTES, Math.max(MIN_BATCH_BYTES, total / (pool.size * 4)));

  const ended = new AbortController();
  const signal = AbortSignal.any([job.signal, ended.signal]);
  const groups = groupFiles(catalog, ordered, weights, batchBytes);
  const running: { group: FileGroup; result: Promise<Result> }[] = [];
  const startNext = (): void => {
    const { value: group } = groups.next();
    if (!group) return;
    const result = work.run(group, signal).catch((error) => {
      throw concerning(catalog.layerOf(group.files[0]).name, error);
    });
    // The result is awaited later. If the job ends first, its failure must not count as unhandled.
    result.catch(() => {});
    running.push({ group, result });
  };

  try {
    // Two per worker, so that one reads while the other decodes.
    for (let i = 0; i < pool.size * 2; i++) startNext();
    let done = 0;
    job.progress(done, total);
    for (let next = running.shift(); next; next = running.shift()) {
      const result = await next.result;
      job.signal.throwIfAborted();
      startNext();
      if ((await work.take(result, next.group)) === 'stop') return;
      done += next.group.weight;
      job.progress(done, total);
    }
  } finally {
    ended.abort();
  }
}

function weightOf(catalog: Catalog, file: number): number {
  const size = catalog.size(file);
  return size < 0 ? catalog.storedSize(file) * USUAL_EXPANSION : size;
}

/** The files in this much of an archive are sorted at once, and the thread is yielded after each such stretch. */
const STRETCH_BYTES = 4 * MiB;
const STRETCHES_PER_LAYER = 2 ** 32;

async function inDiskOrder(catalog: Catalog, files: ArrayLike<number>, job: Job): Promise<number[]> {
  const offsets = new Float64Array(catalog.count);
  const stretches = new Map<number, number[]>();
  await inTurns(files, job, (file) => {
    offsets[file] = catalog.layerOf(file).archive.plan(catalog.entryOf(file)).offset;
    const place = catalog.layerIndexOf(file) * STRETCHES_PER_LAYER + Math.floor(offsets[file] / STRETCH_BYTES);
    const stretch = stretches.get(place);
    if (stretch) stretch.push(file);
    else stretches.set(place, [file]);
  });
  const ordered: number[] = [];
  for (const [, stretch] of [...stretches].sort(([a], [b]) => a - b)) {
    for (const file of stretch.sort((a, b) => offsets[a] - offsets[b])) ordered.push(file);
    await job.takeTurn?.();
  }
  return ordered;
}

function* groupFiles(
  catalog: Catalog,
  ordered: readonly number[],
  weights: Float64Array,
  batchBytes: number,
): Generator<FileGroup, undefined> {
  for (let next = 0; next < ordered.length;) {
    const layer = catalog.layerOf(ordered[next]);
    const files = [];
    let bytes = 0;
    do {
      bytes += weights[next] + ENTRY_COST;
      files.push(ordered[next++]);
    } while (next < ordered.length && catalog.layerOf(ordered[next]) === layer && bytes + weights[next] <= batchBytes);
    const items = files.map((file) => catalog.item(file));
    const weight = bytes - files.length * ENTRY_COST;
    yield { files, batch: batchOf(layer.origin, items), weight, isHuge: bytes > 2 * MAX_BATCH_BYTES };
  }
}
