import loadZlib from 'zlib-streams/zlib-streams.wasm?init';
import { setQuickInflater } from '../codecs/zlib';
import { wasmInflater } from '../codecs/zlib-wasm';
import { BLOB_HOST } from '../workspace/host';
import { TASKS } from '../workspace/pool';
import { invokeLocally } from '../workspace/service';
import { serve } from './protocol';
import { parentPort } from './web-threads';

serve(parentPort(), invokeLocally(TASKS, BLOB_HOST));

// pako serves until this has loaded, and where WebAssembly is switched off.
loadZlib().then(
  (zlib) => setQuickInflater(wasmInflater(zlib)),
  () => {},
);
