import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { Decoded } from '../../../model/asset';
import type { Picture } from '../../../model/shapes/picture';
import { PALETTE_SIZE, paint, readPalette, stillPicture } from '../../common/bitmaps';

export const PAL_LENGTH = PALETTE_SIZE * 4;
const RIFF_HEADER_SIZE = 24;
const SWATCHES_PER_ROW = 16;

/** Ragnarok's palettes, Microsoft's, and the bare triples of Diablo and StarCraft. */
export function readPal(bytes: Bytes): Int32Array {
  if (hasSignature(bytes, 'RIFF')) return readPalette(bytes.subarray(RIFF_HEADER_SIZE), 'rgb', 4);
  if (bytes.length === PALETTE_SIZE * 3) return readPalette(bytes, 'rgb', 3);
  if (bytes.length < PAL_LENGTH) throw damaged(`a palette takes ${PAL_LENGTH} bytes, but there are ${bytes.length}`);
  return readPalette(bytes, 'rgb', 4);
}

/** One pixel for each colour. */
export function decodePal(bytes: Bytes): Decoded<Picture> {
  const indices = new Uint8Array(PALETTE_SIZE);
  for (let index = 0; index < PALETTE_SIZE; index++) indices[index] = index;
  const swatches = paint(indices, readPal(bytes), SWATCHES_PER_ROW, PALETTE_SIZE / SWATCHES_PER_ROW);
  return {
    shape: { ...stillPicture(swatches, `${PALETTE_SIZE} colours`), readouts: [{ label: 'index', values: indices }] },
  };
}
