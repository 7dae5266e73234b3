import { zlib } from 'libdeflate';
import loadZlib from 'zlib-streams/zlib-streams.wasm?init';
import { DEFLATE_LEVEL, DEFLATE_PART_SIZE, type Deflater } from '../codecs/deflate';
import { wasmPartDeflater } from '../codecs/zlib-wasm';

/** libdeflate is the faster, but it always ends its stream, so zlib packs the parts. */
export const WASM_DEFLATER: Promise<Deflater> = loadZlib().then((instance) => ({
  zlib: (bytes) => zlib(bytes, DEFLATE_LEVEL),
  part: wasmPartDeflater(instance, DEFLATE_PART_SIZE, DEFLATE_LEVEL),
}));
