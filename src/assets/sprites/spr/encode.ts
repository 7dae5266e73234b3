import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { invalid } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { PictureEncoder } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import { flipRows, PALETTE_SIZE, packPixel } from '../../common/bitmaps';
import { exactColours, indicesIn, LEAST_VISIBLE_ALPHA, nearestColours } from '../../common/indexing';
import { isMagenta } from '../../common/magenta';
import { alphaKindOf } from '../../common/picture-writing';
import { PAL_LENGTH } from '../../pictures/pal/decode';
import { readSprite, type Sprite, SprVersion } from './read';

const MAX_SIDE = 0xfffe;
const LONGEST_RUN = 255;
const MAGENTA = [255, 0, 255];

/** One indexed image without pixels, and a palette of its background alone. */
const blankSprite = (): Bytes =>
  new ByteBuilder()
    .bytes(utf8('SP'))
    .u16(SprVersion.runs)
    .u16(1)
    .u16(0)
    .zeros(6)
    .bytes(MAGENTA)
    .zeros(PAL_LENGTH - MAGENTA.length)
    .finish();

/** Replaces the image that the setting `frame` names, counted from 0. The other images keep their bytes and their colours. */
export const encodeSpr: PictureEncoder = async (bitmap, { settings, replaced = blankSprite() }) => {
  const sprite = readSprite(replaced);
  if (settings.frame === undefined && sprite.count > 1) {
    throw invalid(`it has ${sprite.count} frames. Show the one to replace, and choose "Replace frame"`);
  }
  const frame = Number(settings.frame ?? 0);
  const stored = sprite.stored[frame];
  if (!stored) throw invalid(`it has no frame ${settings.frame}`);
  checkLimit("a sprite's longer side", Math.max(bitmap.width, bitmap.height), MAX_SIDE);

  const bytes = replaced.slice();
  const image = new ByteBuilder().u16(bitmap.width).u16(bitmap.height);
  const warnings: string[] = [];
  if (frame >= sprite.indexedCount) image.bytes(toAbgr(bitmap));
  else {
    const indices = fitPalette(bitmap, bytes.subarray(-PAL_LENGTH), usedIndices(sprite, frame), warnings);
    const runs = sprite.version >= SprVersion.runs ? toRuns(indices) : undefined;
    if (runs && sprite.version >= SprVersion.longRuns) image.u32(runs.length);
    else if (runs) {
      checkLimit("the size of a sprite's image", runs.length, 0xffff);
      image.u16(runs.length);
    }
    image.bytes(runs ?? indices);
  }
  return { bytes: concat([bytes.subarray(0, stored.start), image.finish(), bytes.subarray(stored.end)]), warnings };
};

function toAbgr(bitmap: Bitmap): Bytes {
  const { rgba } = flipRows({ ...bitmap, rgba: bitmap.rgba.slice() });
  for (let at = 0; at < rgba.length; at += 4) rgba.subarray(at, at + 4).reverse();
  return rgba;
}

/** The indices that the other images use. */
function usedIndices(sprite: Sprite, replacedFrame: number): Set<number> {
  const isUsed = new Uint8Array(PALETTE_SIZE);
  for (let frame = 0; frame < sprite.indexedCount; frame++) {
    if (frame !== replacedFrame) for (const index of sprite.indices(frame)) isUsed[index] = 1;
  }
  return new Set([...isUsed.keys()].filter((index) => isUsed[index]));
}

/** Indices into `palette`. Colours that it lacks take the entries that nothing uses, and after those the nearest one. */
function fitPalette(bitmap: Bitmap, palette: Bytes, used: Set<number>, warnings: string[]): Uint8Array {
  const { rgba } = bitmap;
  const colourAt = (index: number): number[] => [...palette.subarray(index * 4, index * 4 + 3)];
  const slots = Array.from({ length: PALETTE_SIZE - 1 }, (_, index) => index + 1);
  const exact = exactColours(rgba, MAGENTA);
  const [, ...wanted] = (exact ?? nearestColours(rgba, MAGENTA)).colours;
  const holders = wanted.map((colour) => slots.find((slot) => `${colourAt(slot)}` === `${colour}`));
  const free = slots.filter((slot) => !used.has(slot) && !holders.includes(slot));
  const lacking = wanted.filter((_, index) => holders[index] === undefined);
  lacking.slice(0, free.length).forEach((colour, index) => palette.set(colour, free[index] * 4));
  if (!exact || lacking.length > free.length)
    warnings.push("the sprite's palette has no room for all its colours, so some became the nearest there is");
  if (alphaKindOf(bitmap) === 'graded')
    warnings.push('this frame has a palette, so each pixel is now opaque or transparent');

  const visible = slots.filter(
    (slot) => !isMagenta(packPixel(palette[slot * 4], palette[slot * 4 + 1], palette[slot * 4 + 2])),
  );
  return indicesIn(rgba, visible.map(colourAt)).map((index, pixel) => {
    const [red, green, blue, alpha] = rgba.subarray(pixel * 4, pixel * 4 + 4);
    return alpha < LEAST_VISIBLE_ALPHA || isMagenta(packPixel(red, green, blue)) ? 0 : visible[index];
  });
}

/** Only index 0 comes in runs. */
function toRuns(indices: Uint8Array): Bytes {
  const runs = new ByteBuilder(indices.length);
  for (let at = 0; at < indices.length;) {
    const start = at++;
    runs.u8(indices[start]);
    if (indices[start] !== 0) continue;
    while (indices[at] === 0 && at - start < LONGEST_RUN) at++;
    runs.u8(at - start);
  }
  return runs.finish();
}
