import type { Bytes } from '../../../../bytes/arrays';
import { Cursor } from '../../../../bytes/cursor';
import { checkLimit } from '../../../../bytes/limits';
import type { Bitmap } from '../../../../model/shapes/picture';
import { newBitmap } from '../../../common/bitmaps';
import type { Coder } from '../compression/coder';
import { BandReader } from './bands';
import { synthesize } from './synthesis';

const LEVELS = 4;
const TILE = 1 << LEVELS;
const PLANES_START = 4;
const MAX_PIXELS = 4096 * 4096;

/** A picture is coded in whole tiles, and cropped. */
export const inWholeTiles = (length: number): number => Math.ceil(length / TILE) * TILE;

/** The encoding that Granny calls Bink. It has nothing to do with the video codec. */
export function decodeWavelet(
  packed: Bytes,
  width: number,
  height: number,
  hasAlpha: boolean,
  PlaneCoder: new (stream: Uint8Array) => Coder,
): Bitmap {
  const [codedWidth, codedHeight] = [width, height].map(inWholeTiles);
  checkLimit('the number of wavelet pixels', codedWidth * codedHeight, MAX_PIXELS);
  const cursor = new Cursor(packed, 'the packed picture', PLANES_START);
  const readers = Array.from({ length: hasAlpha ? 4 : 3 }, () => {
    const [codedLength, plainLength] = [cursor.u32(), cursor.u32()];
    return new BandReader(new PlaneCoder(cursor.bytes(codedLength)), cursor.bytes(plainLength));
  });
  const planes = readers.map((reader) => decodePlane(reader, codedWidth / TILE, codedHeight / TILE));
  const bitmap = newBitmap(width, height);
  const rgba = new Uint8ClampedArray(bitmap.rgba.buffer);
  for (let y = 0; y < height; y++) mixRow(planes, y * codedWidth, rgba, y * width * 4, width);
  return bitmap;
}

function decodePlane(reader: BandReader, baseWidth: number, baseHeight: number): Int16Array {
  let plane = reader.base(baseWidth, baseHeight);
  for (let level = 0; level < LEVELS; level++) {
    const [width, height] = [baseWidth << level, baseHeight << level];
    const details = Array.from({ length: 3 }, () => reader.detail(width, height));
    plane = synthesize(plane, details, width, height);
  }
  return plane;
}

function mixRow(planes: Int16Array[], from: number, rgba: Uint8ClampedArray, to: number, width: number): void {
  const [luma, redness, blueness, alpha] = planes;
  for (const end = from + width; from < end; from++, to += 4) {
    const green = luma[from] - (((redness[from] + blueness[from]) / 4) | 0);
    rgba[to] = redness[from] + green;
    rgba[to + 1] = green;
    rgba[to + 2] = blueness[from] + green;
    rgba[to + 3] = alpha ? alpha[from] : 255;
  }
}
