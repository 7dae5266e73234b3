import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import type { Bitmap } from '../../../model/shapes/picture';
import { flipRows, newBitmap, PixelBudget, paint } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { isMagenta } from '../../common/magenta';
import { type MaskedFormat, unpackMasked } from '../../common/masks';
import { PAL_LENGTH, readPal } from '../../pictures/pal/decode';

export const SprVersion = { palette: 0x101, trueColour: 0x200, runs: 0x201, longRuns: 0x202 } as const;
const BLANK_SIDE = 0xffff;
const ABGR: MaskedFormat = { bits: 32, masks: [0xff000000, 0xff0000, 0xff00, 0xff] };

/** An image as it lies in the file. A blank one has no data. */
interface StoredImage {
  start: number;
  end: number;
  width: number;
  height: number;
  data?: Bytes;
}

export interface Sprite {
  version: number;
  stored: StoredImage[];
  /** The palette indices of an indexed image. */
  indices(index: number): Uint8Array;
  /** The indexed images, then the true-colour ones. */
  count: number;
  indexedCount: number;
  /** `palette` stands in for the sprite's own. */
  image(index: number, palette?: Int32Array): Bitmap;
}

/** Finds the images. None is decoded until it is asked for. */
export function readSprite(bytes: Bytes): Sprite {
  expectSignature(bytes, 'an SPR sprite', 'SP');
  const cursor = new Cursor(bytes, 'the sprite', 2);
  const version = cursor.u16();
  if (version < SprVersion.palette || version > SprVersion.longRuns) {
    throw unsupported(`SPR version ${version >> 8}.${version & 0xff} is not supported, only 1.1 to 2.2`);
  }
  const indexedCount = cursor.u16();
  const count = indexedCount + (version >= SprVersion.trueColour ? cursor.u16() : 0);
  const budget = new PixelBudget();
  const stored = Array.from({ length: count }, (_, index): StoredImage => {
    const start = cursor.position;
    const [width, height] = [cursor.u16(), cursor.u16()];
    if (width === BLANK_SIDE && height === BLANK_SIDE) return { start, end: cursor.position, width: 0, height: 0 };
    budget.spend(width, height);
    let length = width * height;
    if (index >= indexedCount) length *= 4;
    else if (version >= SprVersion.runs) length = version >= SprVersion.longRuns ? cursor.u32() : cursor.u16();
    return { start, width, height, data: cursor.bytes(length), end: cursor.position };
  });
  if (indexedCount > 0 && cursor.remaining < PAL_LENGTH) {
    throw damaged(`the sprite should end with a palette of ${PAL_LENGTH} bytes, but only ${cursor.remaining} remain`);
  }
  const ownPalette = indexedCount > 0 ? readPal(bytes.subarray(-PAL_LENGTH)) : new Int32Array();

  const indices = (index: number): Uint8Array => {
    const { width, height, data = NO_BYTES } = stored[index];
    return version >= SprVersion.runs ? expandRuns(data, width * height) : data;
  };
  return {
    version,
    stored,
    indices,
    count,
    indexedCount,
    image(index, palette = ownPalette) {
      const { width, height, data } = stored[index];
      if (!data || !width || !height) return newBitmap(1, 1);
      if (index >= indexedCount) return flipRows(unpackMasked(data, ABGR, width, height));
      // Index 0 is transparent whatever its colour, and so is magenta whatever its index.
      return paint(
        indices(index),
        palette.map((colour, at) => (at === 0 || isMagenta(colour) ? 0 : colour)),
        width,
        height,
      );
    },
  };
}

/** Only index 0 comes in runs. Real files can hold a pixel too many. */
function expandRuns(data: Bytes, count: number): Uint8Array {
  const indices = new Uint8Array(count);
  for (let from = 0, to = 0; from < data.length && to < count; from++) {
    if (data[from] === 0) to += data[++from];
    else indices[to++] = data[from];
  }
  return indices;
}
