import { Deflate, Z_SYNC_FLUSH } from 'pako';
import { concat } from '../bytes/arrays';
import { deflate } from './zlib';

/** Each implementation gives bytes of its own, and always the same for the same input. */
export interface Deflater {
  /** A whole zlib stream. */
  zlib(bytes: Uint8Array): Uint8Array;
  /** Deflate blocks that end on a byte and leave the stream open. Such parts can be packed apart and then joined. */
  part(bytes: Uint8Array, level?: number): Uint8Array;
}

/** On games' files it takes 70% of the time of level 6, for 1.5% more bytes. */
export const DEFLATE_LEVEL = 5;
/** No part is larger than this. */
export const DEFLATE_PART_SIZE = 1024 * 1024;
/** The empty last block, which ends a stream of parts. */
export const LAST_BLOCK = Uint8Array.of(3, 0);
export const ZLIB_HEADER = Uint8Array.of(0x78, 0x9c);

/** Works everywhere, at a third of the platforms' speed. */
export const PAKO_DEFLATER: Deflater = {
  // The samples' bytes depend on zlib's usual level.
  zlib: (bytes) => deflate(bytes),
  part(bytes, level = DEFLATE_LEVEL) {
    const chunks: Uint8Array[] = [];
    const stream = new Deflate({ raw: true, level });
    stream.onData = (chunk) => chunks.push(chunk);
    stream.push(bytes, Z_SYNC_FLUSH);
    return concat(chunks);
  },
};
