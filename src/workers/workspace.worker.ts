import { UNWATCHED } from '../model/job';
import { BLOB_HOST } from '../workspace/host';
import { clientOf, invokeLocally } from '../workspace/service';
import { Workspace } from '../workspace/workspace';
import { API } from './api';
import { serve } from './protocol';
import { ThreadPool } from './thread-pool';
import { Turns } from './turns';
import { parentPort, webThread } from './web-threads';

/** More would only queue at the disk, and each holds batches in memory. */
const MAX_POOL_SIZE = 8;
const WARM_UP_AFTER_MS = 300;

const size = Math.min(MAX_POOL_SIZE, navigator.hardwareConcurrency);
const startWorker = (): Worker => new Worker(new URL('./pool.worker.ts', import.meta.url), { type: 'module' });
const threads = new ThreadPool(size, () => webThread(startWorker()));
const workspace = new Workspace(BLOB_HOST, { size, tasks: clientOf(threads.invoke) });

const turns = new Turns();
serve(parentPort(), invokeLocally(API, workspace, turns.join), (ms) => {
  threads.makeWay(ms);
  if (turns.isBusy) turns.rest(ms);
});

// The user needs seconds to find a file. Real work, if it comes sooner, calls the warm-up off.
const firstCall = new AbortController();
parentPort().listen(() => firstCall.abort());
setTimeout(async () => {
  const loaded = await import('./warm-up').catch(() => undefined);
  await loaded?.warmUp(workspace.pool, { ...UNWATCHED, signal: firstCall.signal });
}, WARM_UP_AFTER_MS);
