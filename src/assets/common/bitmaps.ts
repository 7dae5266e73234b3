import { damaged, RummageError } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { AssetContext, Decoded } from '../../model/asset';
import type { Bitmap, Picture } from '../../model/shapes/picture';

export const PALETTE_SIZE = 256;

/** A pixel as one word of `pixelsOf`. */
export const packPixel = (red: number, green: number, blue: number, alpha = 255): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

export const pixelsOf = ({ rgba }: Bitmap): Int32Array => new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);

export function checkDimensions(width: number, height: number): void {
  if (!(width > 0 && height > 0)) throw damaged(`the picture claims to measure ${width} x ${height} pixels`);
  checkLimit(`the number of pixels (${width} x ${height})`, width * height, LIMITS.pixels);
}

/** No format packs more pixels into a byte. A picture of up to `ALWAYS_PLAUSIBLE_PIXELS` is accepted with any amount of data. */
const MAX_PIXELS_PER_BYTE = 4096;
const ALWAYS_PLAUSIBLE_PIXELS = 1024 * 1024;

/** Refuses a stated size far beyond the data, for formats in which the data need not cover every pixel. */
export function checkCanvas(width: number, height: number, storedSize: number): void {
  checkDimensions(width, height);
  if (width * height > ALWAYS_PLAUSIBLE_PIXELS + storedSize * MAX_PIXELS_PER_BYTE) {
    throw damaged(`${storedSize} bytes cannot hold the stated ${width} x ${height} pixels`);
  }
}

export function newBitmap(width: number, height: number): Bitmap {
  checkDimensions(width, height);
  return { width, height, rgba: new Uint8Array(width * height * 4) };
}

/** Counts the pixels of a file's frames, and of the pictures that it loads, against one limit. */
export class PixelBudget {
  private spent = 0;

  spend(width: number, height: number): void {
    this.spent += width * height;
    checkLimit('the number of pixels in all frames', this.spent, LIMITS.pixels);
  }
}

export const stillPicture = (bitmap: Bitmap, storage: string): Picture => ({ frames: [[bitmap]], storage });

/** Opaque colours from entries of `entrySize` bytes. Indices past the last entry are black. */
export function readPalette(entries: Uint8Array, order: 'rgb' | 'bgr', entrySize: number): Int32Array {
  const palette = new Int32Array(PALETTE_SIZE).fill(packPixel(0, 0, 0));
  const [red, blue] = order === 'rgb' ? [0, 2] : [2, 0];
  for (let index = 0, at = 0; index < PALETTE_SIZE && at + 3 <= entries.length; index++, at += entrySize) {
    palette[index] = packPixel(entries[at + red], entries[at + 1], entries[at + blue]);
  }
  return palette;
}

/** `stride` is the distance between the rows of `indices`. */
export function paint(indices: Uint8Array, palette: Int32Array, width: number, height: number, stride = width): Bitmap {
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  for (let y = 0, to = 0; y < height; y++) {
    for (let from = y * stride, end = from + width; from < end; from++) pixels[to++] = palette[indices[from]];
  }
  return bitmap;
}

/** One of the values of 1, 2, 4 or 8 bits in a row that is packed from each byte's top bit. */
export function packedValue(bytes: Uint8Array, rowStart: number, index: number, bits: number): number {
  const bit = index * bits;
  return (bytes[rowStart + (bit >> 3)] >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}

export function flipRows(bitmap: Bitmap): Bitmap {
  const { width, height, rgba } = bitmap;
  const length = width * 4;
  const held = new Uint8Array(length);
  for (let top = 0, bottom = (height - 1) * length; top < bottom; top += length, bottom -= length) {
    held.set(rgba.subarray(top, top + length));
    rgba.copyWithin(top, bottom, bottom + length);
    rgba.set(held, bottom);
  }
  return bitmap;
}

export function makeOpaque(bitmap: Bitmap): Bitmap {
  for (let at = 3; at < bitmap.rgba.length; at += 4) bitmap.rgba[at] = 255;
  return bitmap;
}

export interface MipLevel {
  index: number;
  width: number;
  height: number;
}

/** The first `count` levels, or fewer where they reach one pixel sooner. */
export function mipLevels(width: number, height: number, count: number): MipLevel[] {
  checkDimensions(width, height);
  const possible = 32 - Math.clz32(Math.max(width, height));
  return Array.from({ length: Math.max(1, Math.min(count, possible)) }, (_, index) => ({
    index,
    width: Math.max(1, width >> index),
    height: Math.max(1, height >> index),
  }));
}

/** Decodes every level, or the one that suits a thumbnail. A damaged smaller level only ends the chain. */
export function decodeLevels(
  levels: readonly MipLevel[],
  { thumbnailSize }: AssetContext,
  decode: (level: MipLevel) => Bitmap,
): Required<Omit<Decoded<Bitmap[]>, 'settings'>> {
  const suited = thumbnailSize && levels.findLast(({ width, height }) => Math.max(width, height) >= thumbnailSize);
  const [first, ...smaller] = thumbnailSize ? [suited || levels[0]] : levels;
  const bitmaps = [decode(first)];
  for (const level of smaller) {
    try {
      bitmaps.push(decode(level));
    } catch (error) {
      if (!(error instanceof RummageError)) throw error;
      return { shape: bitmaps, warnings: [`mip levels from ${level.index} on are left out: ${error.message}`] };
    }
  }
  return { shape: bitmaps, warnings: [] };
}
