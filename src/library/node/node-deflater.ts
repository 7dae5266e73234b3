import { constants, deflateRawSync, deflateSync } from 'node:zlib';
import { type Deflater, DEFLATE_LEVEL as level } from '../../codecs/deflate';

export const NODE_DEFLATER: Deflater = {
  zlib: (bytes) => deflateSync(bytes, { level }),
  part: (bytes) => deflateRawSync(bytes, { level, finishFlush: constants.Z_SYNC_FLUSH }),
};
