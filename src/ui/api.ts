import type { API } from '../workers/api';
import { Connection } from '../workers/protocol';
import { webThread } from '../workers/web-threads';
import { clientOf } from '../workspace/service';

// Started with the page, so that it is ready by the time something is dropped.
const worker = new Worker(new URL('../workers/workspace.worker.ts', import.meta.url), { type: 'module' });

/** The workspace, which lives in a worker. */
export const api = clientOf<typeof API>(new Connection(webThread(worker)).invoke);
