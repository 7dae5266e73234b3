import type { Bytes } from '../../../bytes/arrays';
import type { InflateResult } from '../../../codecs/zlib';

/** How a codec's run ended, and how much of the output it filled. */
export type Unpacked = InflateResult;

/** Unpacks as much as fits into `output`, and reports how it ended. The caller decides whether that is an error. */
export type SectorDecoder = (packed: Bytes, output: Bytes) => Unpacked | Promise<Unpacked>;
