import type { CallOptions } from '../../workspace/service';
import { showError } from './messages';
import { type RunningJob, useStore } from './store';

export type JobOptions = Required<Pick<CallOptions, 'signal' | 'onProgress'>>;

/** Most jobs end sooner, and are not worth a flicker in the status bar. */
const SHOW_AFTER_MS = 150;

let lastId = 0;

/**
 * Runs work with progress and Cancel in the status bar. A failure is shown, and gives `undefined`.
 * `signal` cancels it as well.
 */
export async function runJob<T>(
  label: string,
  work: (options: JobOptions) => Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const abort = new AbortController();
  const id = ++lastId;
  let job: RunningJob = { id, label, done: 0, total: 0, bytesPerSecond: 0, cancel: () => abort.abort() };
  const replaceJob = (...replacement: RunningJob[]): void =>
    useStore.setState(({ jobs }) => ({
      jobs: [...jobs.filter((other) => other.id !== id), ...replacement].sort((a, b) => a.id - b.id),
    }));
  let startedAt = performance.now();
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    replaceJob(job);
  }, SHOW_AFTER_MS);

  const onProgress = (done: number, total: number): void => {
    // A job in phases starts counting anew with each.
    if (done < job.done) startedAt = performance.now();
    job = { ...job, done, total, bytesPerSecond: (done * 1000) / Math.max(1, performance.now() - startedAt) };
    if (isShown) replaceJob(job);
  };
  try {
    return await work({ signal: signal ? AbortSignal.any([signal, abort.signal]) : abort.signal, onProgress });
  } catch (error) {
    showError(error);
    return undefined;
  } finally {
    clearTimeout(timer);
    if (isShown) replaceJob();
  }
}
