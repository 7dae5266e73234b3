/** Handed to anything that may take long. */
export interface Job {
  signal: AbortSignal;
  /** `done` and `total` count bytes. Cheap enough to call for every piece. */
  progress(done: number, total: number): void;
}

/** For callers that neither watch nor cancel. */
export const UNWATCHED: Job = { signal: new AbortController().signal, progress: () => {} };
