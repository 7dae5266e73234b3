import { loadDecoders } from '../archives';
import { serve } from '../library/threads/protocol';
import { ThreadPool } from '../library/threads/thread-pool';
import { Turns } from '../library/threads/turns';
import { BLOB_HOST } from '../workspace/host';
import { invokeLocally } from '../workspace/service';
import { poolOf } from '../workspace/tasks';
import { type EditStorage, Workspace } from '../workspace/workspace';
import { API } from './calls';
import poolScript from './pool.worker?worker&url';
import { parentPort, requestThread } from './web-threads';

/** More would only queue at the disk, and each holds batches in memory. */
const MAX_POOL_SIZE = 8;
/** By then the page has been drawn. */
const PRELOAD_AFTER_MS = 300;

const size = Math.min(MAX_POOL_SIZE, navigator.hardwareConcurrency);
const threads = new ThreadPool(size, () => requestThread(poolScript));
// Loaded on first use, so that it does not delay the first drop.
const storage = (): Promise<EditStorage> => import('./edit-storage');
const editStorage: EditStorage = {
  noteSavedFile: async (...args) => (await storage()).noteSavedFile(...args),
  markSaved: async (...args) => (await storage()).markSaved(...args),
  keepEdits: async (...args) => (await storage()).keepEdits(...args),
};
const turns = new Turns();
const workspace = new Workspace({ ...BLOB_HOST, joinTurns: turns.join }, poolOf(size, threads.invoke), editStorage);

serve(parentPort(), invokeLocally(API, workspace, turns.join));

// The user needs seconds to find a file, which is time enough to get ready for it.
setTimeout(() => {
  threads.startAll();
  const inflater = import('./wasm-inflater').then(({ adoptWasmInflater }) => adoptWasmInflater());
  // Failures are ignored here, since a call that needs one of these modules will report them.
  const groups = [API.files, API.bytes, API.jobs, API.media, API.links, API.tables];
  void Promise.allSettled([inflater, loadDecoders(), ...groups.map((load) => load())]);
}, PRELOAD_AFTER_MS);
