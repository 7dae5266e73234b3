import { KiB, MiB } from '../../bytes/limits';
import { changedOnDisk, copyOf, type SourceSpec } from '../../bytes/source';
import type { Job } from '../../model/job';

/** Each blob costs a call to the browser whenever it is made, read or stored, so small files are held as bytes. */
const MAX_HELD_FILE = 256 * KiB;
const MAX_HELD_TOTAL = 256 * MiB;
/** Small files are read several at a time as one blob. Each of them takes a file descriptor until the read ends. */
const FILES_PER_READ = 32;
const READS_AT_ONCE = 8;

/** Copies that stay readable whatever becomes of the files behind `blobs`. */
export async function snapshotsOf(blobs: readonly Blob[], job: Job): Promise<Map<SourceSpec, SourceSpec>> {
  const copies = new Map<SourceSpec, SourceSpec>();
  const total = sizeOf(blobs);
  let [done, held] = [0, 0];
  const small: Blob[] = [];
  const large: Blob[] = [];
  for (const blob of blobs) {
    const isHeld = blob.size <= MAX_HELD_FILE && (held += blob.size) <= MAX_HELD_TOTAL;
    (isHeld ? small : large).push(blob);
  }
  const waitingLarge = large.values();
  const copyInTurn = async (): Promise<void> => {
    while (small.length > 0) {
      job.signal.throwIfAborted();
      const batch = small.splice(-FILES_PER_READ);
      for (const [index, copy] of (await inMemory(batch)).entries()) copies.set(batch[index], copy);
      job.progress((done += sizeOf(batch)), total);
    }
    for (const blob of waitingLarge) {
      job.signal.throwIfAborted();
      copies.set(blob, await copyOf(blob));
      job.progress((done += blob.size), total);
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, copyInTurn));
  return copies;
}

const sizeOf = (blobs: readonly Blob[]): number => blobs.reduce((sum, { size }) => sum + size, 0);

async function inMemory(blobs: Blob[]): Promise<SourceSpec[]> {
  const buffer = await new Blob(blobs).arrayBuffer().catch(() => Promise.reject(changedOnDisk()));
  // If one file had another size by now, all that follow it would get wrong bytes.
  if (buffer.byteLength !== sizeOf(blobs)) throw changedOnDisk();
  let end = 0;
  return blobs.map(({ size }) => ({ held: new Uint8Array(buffer.slice(end, (end += size))), size }));
}
