import type { Bytes } from '../bytes/arrays';
import { damaged } from '../bytes/errors';
import { checkLimit, LIMITS } from '../bytes/limits';

/** A run of one byte, the best case, packs about 7,000 to 1. */
const MAX_EXPANSION = 8192;

/** (pb * 5 + lp) * 9 + lc, with pb and lp up to 4 and lc up to 8. */
const PROPERTIES_COUNT = 225;

export const hasLzmaHeader = (properties: number, stream: Uint8Array): boolean =>
  properties < PROPERTIES_COUNT && stream[0] === 0;

/**
 * Decodes a raw LZMA1 stream to `size` bytes, or fewer if its end marker comes early.
 * A stream that is only cut fails with what it held as `partial`.
 * The stated dictionary size is not needed: the output is its own dictionary.
 */
export async function unpackLzma(properties: number, stream: Uint8Array, size: number): Promise<Bytes> {
  if (size > stream.length * MAX_EXPANSION) {
    throw damaged(`${stream.length} bytes of LZMA data cannot hold the stated ${size} bytes`);
  }
  checkLimit('the unpacked size', size, LIMITS.pieceBytes);
  if (!hasLzmaHeader(properties, stream)) throw damaged('the LZMA stream has no valid header');
  const { decodeLzma } = await import('./lzma-decoder');
  return decodeLzma(properties, stream, new Uint8Array(size));
}
