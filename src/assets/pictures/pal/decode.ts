import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { damaged, invalid } from '../../../bytes/errors';
import type { Decoded } from '../../../model/asset';
import { extensionOf } from '../../../model/paths';
import type { Picture } from '../../../model/shapes/picture';
import { PALETTE_SIZE, paint, readPalette, stillPicture } from '../../common/bitmaps';

export const PAL_LENGTH = PALETTE_SIZE * 4;
const BARE_LENGTH = PALETTE_SIZE * 3;
const PCX_PALETTE_MARK = 0x0c;
const RIFF_HEADER_SIZE = 24;
const SWATCHES_PER_ROW = 16;

/** Ragnarok's palettes, Microsoft's, and the bare triples of Diablo and StarCraft. */
export function readPal(bytes: Bytes): Int32Array {
  if (hasSignature(bytes, 'RIFF')) return readPalette(bytes.subarray(RIFF_HEADER_SIZE), 'rgb', 4);
  if (bytes.length === BARE_LENGTH) return readPalette(bytes, 'rgb', 3);
  if (bytes.length < PAL_LENGTH) throw damaged(`a palette takes ${PAL_LENGTH} bytes, but there are ${bytes.length}`);
  return readPalette(bytes, 'rgb', 4);
}

/** The palette in any file that holds one for Blizzard's sprites. Only its name tells that Diablo II's has blue first. */
export function readPaletteFile(bytes: Bytes, extension: string): Int32Array {
  if (extension === 'dat' && bytes.length === BARE_LENGTH) return readPalette(bytes, 'bgr', 3);
  if (extension === 'pcx' && bytes.at(-BARE_LENGTH - 1) === PCX_PALETTE_MARK)
    return readPal(bytes.subarray(-BARE_LENGTH));
  if (hasSignature(bytes, 'JASC-PAL')) {
    const numbers = new TextDecoder().decode(bytes).trim().split(/\s+/).slice(3);
    return readPalette(Uint8Array.from(numbers, Number), 'rgb', 3);
  }
  const isPalette = bytes.length === BARE_LENGTH || ['pal', 'wpe', 'pl2'].includes(extension);
  if (!isPalette) throw invalid('this is no palette. Use a pal.dat, or a .pal, .wpe, .pl2 or .pcx file');
  return readPal(bytes);
}

/** One pixel for each colour. */
export function decodePal(bytes: Bytes, path: string): Decoded<Picture> {
  const indices = new Uint8Array(PALETTE_SIZE);
  for (let index = 0; index < PALETTE_SIZE; index++) indices[index] = index;
  const swatches = paint(
    indices,
    readPaletteFile(bytes, extensionOf(path) === 'dat' && bytes.length === BARE_LENGTH ? 'dat' : 'pal'),
    SWATCHES_PER_ROW,
    PALETTE_SIZE / SWATCHES_PER_ROW,
  );
  return {
    shape: { ...stillPicture(swatches, `${PALETTE_SIZE} colours`), readouts: [{ label: 'index', values: indices }] },
  };
}
