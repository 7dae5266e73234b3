import { constants, deflateRawSync, deflateSync } from 'node:zlib';
import { DEFLATE_LEVEL, type Deflater } from '../../codecs/deflate';

export const NODE_DEFLATER: Deflater = {
  zlib: (bytes) => deflateSync(bytes, { level: DEFLATE_LEVEL }),
  part: (bytes, level = DEFLATE_LEVEL) => deflateRawSync(bytes, { level, finishFlush: constants.Z_SYNC_FLUSH }),
};
