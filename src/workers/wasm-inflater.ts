import loadZlib from 'zlib-streams/zlib-streams.wasm?init';
import { chooseInflater } from '../codecs/zlib';
import { wasmInflater } from '../codecs/zlib-wasm';

/** Makes the WebAssembly zlib this thread's inflater. pako is used while it loads, and where WebAssembly is switched off. */
export const adoptWasmInflater = (): Promise<void> =>
  loadZlib().then(
    (zlib) => chooseInflater(wasmInflater(zlib)),
    () => {},
  );
