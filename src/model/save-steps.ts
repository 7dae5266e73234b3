import type { Bytes } from '../bytes/arrays';
import { concerning } from '../bytes/errors';
import type { Job } from './job';
import type { EntryToSave } from './saving';

/** Runs a step of a save, and names the entry if it fails. */
export async function forEntry<T>(entry: EntryToSave, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw concerning(entry.path, error);
  }
}

/** Gives a function to call with each length that is done. It reports progress, and throws on Cancel. */
export function countBytes(total: number, job: Job): (length: number) => void {
  let done = 0;
  return (length) => {
    job.signal.throwIfAborted();
    done += length;
    job.progress(Math.min(done, total), total);
  };
}

/** An entry that comes from no archive. */
export const newEntry = (path: string, bytes: Bytes): EntryToSave => ({
  path,
  marks: 0,
  size: bytes.length,
  read: async () => bytes,
  async *stream() {
    yield bytes;
  },
});
