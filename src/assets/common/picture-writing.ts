import type { Bytes } from '../../bytes/arrays';
import type { PictureTarget } from '../../model/asset';
import type { Bitmap } from '../../model/shapes/picture';
import { mipLevels, newBitmap, PALETTE_SIZE } from './bitmaps';
import { choose } from './settings';

/** `none`: every pixel is opaque. `binary`: each is opaque or fully transparent. */
export function alphaKindOf({ rgba }: Bitmap): 'none' | 'binary' | 'graded' {
  let kind: 'none' | 'binary' = 'none';
  for (let at = 3; at < rgba.length; at += 4) {
    if (rgba[at] === 0) kind = 'binary';
    else if (rgba[at] !== 255) return 'graded';
  }
  return kind;
}

/** Pixels as B, G, R and, at 32 bits, A. Each row takes `stride` bytes. */
export function packBgr(
  { width, height, rgba }: Bitmap,
  bits: 24 | 32,
  { stride = (width * bits) / 8, isBottomUp = false } = {},
): Bytes {
  const packed = new Uint8Array(stride * height);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0, to = (isBottomUp ? height - 1 - y : y) * stride; x < width; x++, from += 4) {
      packed[to++] = rgba[from + 2];
      packed[to++] = rgba[from + 1];
      packed[to++] = rgba[from];
      if (bits === 32) packed[to++] = rgba[from + 3];
    }
  }
  return packed;
}

/** A whole palette of B, G, R and an unused byte. */
export function packBgrPalette(colours: readonly number[][]): Bytes {
  const packed = new Uint8Array(PALETTE_SIZE * 4);
  colours.forEach(([red, green, blue], index) => packed.set([blue, green, red], index * 4));
  return packed;
}

/** The picture and its smaller levels, each the mean of 2 x 2 pixels of the one before. The setting `mips` overrides the `usual` count. */
export function mipChain(bitmap: Bitmap, target: PictureTarget, usual: number): Bitmap[] {
  const counts = { usual, all: Infinity, none: 1 };
  const { value } = choose(target, 'mips', 'Mip levels', { usual: 'Usual', all: 'All', none: 'None' }, 'usual');
  const chain = [bitmap];
  const [, ...smaller] = mipLevels(bitmap.width, bitmap.height, counts[value as keyof typeof counts]);
  for (const { index, width, height } of smaller) chain.push(halve(chain[index - 1], newBitmap(width, height)));
  return chain;
}

/** How many levels a replacement gets: a chain that reached one pixel does so again, whatever the new size. */
export const keptLevelCount = (old: readonly { width: number; height: number }[]): number =>
  old.length > 1 && old.length === mipLevels(old[0].width, old[0].height, Infinity).length ? Infinity : old.length;

function halve({ width, height, rgba }: Bitmap, half: Bitmap): Bitmap {
  const [right, below] = [width > 1 ? 4 : 0, height > 1 ? width * 4 : 0];
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0; x < half.width; x++) {
      for (let from = (y * 2 * width + x * 2) * 4, end = from + 4; from < end; from++) {
        half.rgba[to++] = (rgba[from] + rgba[from + right] + rgba[from + below] + rgba[from + below + right] + 2) >> 2;
      }
    }
  }
  return half;
}
