import type { Job } from '../../model/job';

/** A few dozen milliseconds of scanning. */
const SLICE = 4000;

/** Works through `files` with pauses, in which the thread serves the tree. */
export async function inSlices(files: Uint32Array, job: Job, work: (slice: Uint32Array) => void): Promise<void> {
  for (let start = 0; start < files.length; start += SLICE) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    job.signal.throwIfAborted();
    work(files.subarray(start, start + SLICE));
  }
}
