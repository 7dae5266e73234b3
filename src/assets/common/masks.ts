import { viewOf } from '../../bytes/arrays';
import { damaged, unsupported } from '../../bytes/errors';
import type { Bitmap } from '../../model/shapes/picture';
import { newBitmap, packPixel, pixelsOf } from './bitmaps';

/** Pixels that are little-endian integers, with a run of bits for each channel. */
export interface MaskedFormat {
  bits: number;
  /** Red, green, blue, alpha. Without an alpha mask the pixels are opaque. */
  masks: readonly number[];
}

export const BGR: MaskedFormat = { bits: 24, masks: [0xff0000, 0xff00, 0xff, 0] };
export const BGRA: MaskedFormat = { bits: 32, masks: [0xff0000, 0xff00, 0xff, 0xff000000] };
export const RGBA: MaskedFormat = { bits: 32, masks: [0xff, 0xff00, 0xff0000, 0xff000000] };

interface Channel {
  mask: number;
  shift: number;
  /** Each value widened to a byte. */
  levels: Uint8Array;
}

/** Of a channel wider than a byte, only the top eight bits count. */
function channelOf(stated: number, absent: number): Channel {
  if (stated === 0) return { mask: 0, shift: 0, levels: Uint8Array.of(absent) };
  const shift = Math.max(31 - Math.clz32(stated & -stated), 24 - Math.clz32(stated));
  const mask = stated >>> shift;
  const levels = new Uint8Array(mask + 1);
  for (let value = 0; value <= mask; value++) levels[value] = Math.round((value * 255) / mask);
  return { mask, shift, levels };
}

/** `stride` is the distance between rows, where they are padded. */
export function unpackMasked(
  data: Uint8Array,
  { bits, masks }: MaskedFormat,
  width: number,
  height: number,
  stride = (width * bits) / 8,
): Bitmap {
  if (![8, 16, 24, 32].includes(bits)) throw unsupported(`pixels of ${bits} bits are not supported`);
  const size = bits / 8;
  const needed = stride * (height - 1) + width * size;
  if (data.length < needed) {
    throw damaged(
      `${width} x ${height} pixels of ${bits} bits take ${needed} bytes, but there are only ${data.length}`,
    );
  }
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  const view = viewOf(data);
  const [red, green, blue, alpha] = masks.map((mask, index) => channelOf(mask, index === 3 ? 255 : 0));
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = y * stride; x < width; x++, at += size) {
      let value = size === 4 ? view.getInt32(at, true) : size === 1 ? data[at] : view.getUint16(at, true);
      if (size === 3) value |= data[at + 2] << 16;
      pixels[to++] = packPixel(
        red.levels[(value >> red.shift) & red.mask],
        green.levels[(value >> green.shift) & green.mask],
        blue.levels[(value >> blue.shift) & blue.mask],
        alpha.levels[(value >> alpha.shift) & alpha.mask],
      );
    }
  }
  return bitmap;
}
