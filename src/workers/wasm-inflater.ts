import loadZlib from 'zlib-streams/zlib-streams.wasm?init';
import { setQuickInflater } from '../codecs/zlib';
import { wasmInflater } from '../codecs/zlib-wasm';

/** pako serves this thread until that is done, and where WebAssembly is switched off. */
export const adoptWasmInflater = (): Promise<void> =>
  loadZlib().then(
    (zlib) => setQuickInflater(wasmInflater(zlib)),
    () => {},
  );
