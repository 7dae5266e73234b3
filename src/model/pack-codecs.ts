import { PAKO_DEFLATER } from '../codecs/deflate';
import type { Codec } from './saving';

export const ZLIB_CODEC: Codec = { id: 'zlib', pack: PAKO_DEFLATER.zlib };
/** See `Deflater.part`. */
export const DEFLATE_PART_CODEC: Codec = { id: 'deflate part', pack: PAKO_DEFLATER.part };
