import { constants, deflateRawSync, deflateSync } from 'node:zlib';
import { KiB } from '../../bytes/limits';
import { DEFLATE_LEVEL, type Deflater } from '../../codecs/deflate';

/** An output buffer of about the right size spares allocations. */
const chunkSizeFor = ({ length }: Uint8Array): number => Math.min(length, 256 * KiB) + constants.Z_MIN_CHUNK;

export const NODE_DEFLATER: Deflater = {
  zlib: (bytes) => deflateSync(bytes, { level: DEFLATE_LEVEL, chunkSize: chunkSizeFor(bytes) }),
  part: (bytes, level = DEFLATE_LEVEL) =>
    deflateRawSync(bytes, { level, chunkSize: chunkSizeFor(bytes), finishFlush: constants.Z_SYNC_FLUSH }),
};
