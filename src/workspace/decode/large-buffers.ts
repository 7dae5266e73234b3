import { MiB } from '../../bytes/limits';
import type { Decoded } from '../../model/asset';
import type { ShapeKind } from '../../model/shapes';
import type { Picture } from '../../model/shapes/picture';
import { transferring } from '../service';

/** A buffer this large is a decoder's result, and never memory that the decoder uses again. */
const LARGE = 4 * MiB;

/** Marks the pixels of a large picture to be moved to the next thread, where a copy would double their memory. */
export function movingPixels<Result extends Decoded<unknown>>(decoded: Result, kind: ShapeKind): Result {
  if (kind !== 'picture') return decoded;
  const large = (decoded.shape as Picture).frames.flat().filter(({ rgba }) => rgba.length >= LARGE);
  return transferring(decoded, [...new Set(large.map(({ rgba }) => rgba.buffer))]);
}
