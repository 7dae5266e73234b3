import { MiB } from '../../bytes/limits';
import type { ByteSource } from '../../bytes/source';
import type { Job } from '../../model/job';
import { awaitBoth, type Both, mapBoth } from './change';

const CHUNK_SIZE = 4 * MiB;
/** Differences that lie closer than this make one range. */
const MIN_GAP = 8;
const MAX_RANGES = 10_000;

export interface ByteChanges {
  sizes: Both<number>;
  /** How many offsets hold different bytes, or a byte in one version only. */
  differing: number;
  /** Past `MAX_RANGES`, the last one runs on to the last difference. */
  ranges: { start: number; end: number }[];
}

/** Compares the bytes at equal offsets, without looking for insertions. */
export async function compareBytes(sources: Both<ByteSource>, job: Job): Promise<ByteChanges> {
  const sizes = mapBoth(sources, ({ size }) => size);
  const changes: ByteChanges = { sizes, differing: 0, ranges: [] };
  const note = (start: number, end: number): void => {
    const last = changes.ranges.at(-1);
    if (last && (start - last.end < MIN_GAP || changes.ranges.length === MAX_RANGES)) last.end = end;
    else changes.ranges.push({ start, end });
    changes.differing += end - start;
  };
  const shared = Math.min(sizes.before, sizes.after);
  for (let offset = 0; offset < shared; offset += CHUNK_SIZE) {
    job.signal.throwIfAborted();
    const length = Math.min(CHUNK_SIZE, shared - offset);
    const { before, after } = await awaitBoth(mapBoth(sources, (source) => source.read(offset, length)));
    for (let at = 0; at < length; at++) {
      if (before[at] === after[at]) continue;
      const start = at;
      while (at < length && before[at] !== after[at]) at++;
      note(offset + start, offset + at);
    }
  }
  if (sizes.before !== sizes.after) note(shared, Math.max(sizes.before, sizes.after));
  return changes;
}
