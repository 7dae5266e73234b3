import { KiB, MiB } from '../../bytes/limits';
import { changedOnDisk, copyOf, type SourceSpec } from '../../bytes/source';
import type { Job } from '../../model/job';

/** Each blob costs a call to the browser whenever it is made, read or stored, so small files are held as bytes. */
const MAX_HELD_FILE = 256 * KiB;
const MAX_HELD_TOTAL = 256 * MiB;
/** A read mostly waits, but it takes a file descriptor. */
const READS_AT_ONCE = 16;

/** Copies that stay readable whatever becomes of the files behind `blobs`. */
export async function snapshotsOf(blobs: readonly Blob[], job: Job): Promise<Map<SourceSpec, SourceSpec>> {
  const copies = new Map<SourceSpec, SourceSpec>();
  const total = blobs.reduce((sum, { size }) => sum + size, 0);
  let [done, held] = [0, 0];
  const waiting = blobs.values();
  const copyInTurn = async (): Promise<void> => {
    for (const blob of waiting) {
      job.signal.throwIfAborted();
      const { size } = blob;
      const isHeld = size <= MAX_HELD_FILE && (held += size) <= MAX_HELD_TOTAL;
      copies.set(blob, await (isHeld ? inMemory(blob) : copyOf(blob)));
      job.progress((done += size), total);
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, copyInTurn));
  return copies;
}

async function inMemory(blob: Blob): Promise<SourceSpec> {
  const buffer = await blob.arrayBuffer().catch(() => Promise.reject(changedOnDisk()));
  return { held: new Uint8Array(buffer), size: buffer.byteLength };
}
