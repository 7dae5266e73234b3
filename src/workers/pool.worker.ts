import { loadDecoders } from '../archives';
import { serve } from '../library/threads/protocol';
import { Turns } from '../library/threads/turns';
import { BLOB_HOST } from '../workspace/host';
import { invokeLocally } from '../workspace/service';
import { TASKS } from '../workspace/tasks';
import { adoptWasmInflater } from './wasm-inflater';
import { requesterPort } from './web-threads';

const host = { ...BLOB_HOST, loadDeflater: async () => (await import('./wasm-deflater')).WASM_DEFLATER };
const turns = new Turns();
void requesterPort().then((port) => serve(port, invokeLocally(TASKS, host, turns.join)));
void adoptWasmInflater();
// Failures are ignored here, since a task that needs one of these modules will report them.
void Promise.allSettled([loadDecoders(), TASKS.tables(), TASKS.export()]);
