import { damaged } from '../../../bytes/errors';
import type { AssetContext, Decoded } from '../../../model/asset';
import type { Animation, SpriteLayer } from '../../../model/shapes/animation';
import type { Bitmap, Picture } from '../../../model/shapes/picture';
import { newBitmap, pixelsOf } from '../../common/bitmaps';
import { type Directions, type IndexedImage, OPAQUE, trimmed } from './images';
import type { Colouring } from './palette';

/** An effect starts from almost nothing, so its thumbnail is the largest of its first few frames. */
const THUMBNAIL_CANDIDATES = 12;

function toBitmap({ width, height, pixels }: IndexedImage, colours: Int32Array): Bitmap {
  const bitmap = newBitmap(width || 1, height || 1);
  const target = pixelsOf(bitmap);
  for (let at = 0; at < pixels.length; at++) if (pixels[at]) target[at] = colours[pixels[at] - OPAQUE];
  return bitmap;
}

function thumbnailAmong(frames: Iterable<IndexedImage>): IndexedImage[] {
  const visible: IndexedImage[] = [];
  let last: IndexedImage[] = [];
  for (const frame of frames) {
    last = [frame];
    const cut = trimmed(frame);
    if (cut && visible.push(cut) === THUMBNAIL_CANDIDATES) break;
  }
  return visible.length > 0 ? visible.sort((a, b) => b.pixels.length - a.pixels.length).slice(0, 1) : last;
}

/** Every frame at its own size, in the file's order. An empty frame is one transparent pixel, so that numbers stay. */
export function pictureOf(
  directions: Directions,
  { colours, settings, warnings }: Colouring,
  { thumbnailSize }: AssetContext,
): Decoded<Picture> {
  const frames = (thumbnailSize ? [thumbnailAmong(directions[0] ?? [])] : directions).flatMap((images) =>
    Array.from(images, (image) => [toBitmap(image, colours)]),
  );
  if (frames.length === 0) throw damaged('the sprite holds no frames');
  return { shape: { frames, storage: 'palette' }, settings, warnings };
}

/** One image of a frame. */
export interface Drawing {
  image: IndexedImage;
  isMirrored?: boolean;
  /** From 0 to 255, which is the default. */
  alpha?: number;
}

export interface IndexedClip {
  direction: string;
  /** Each frame's images, from back to front. */
  frames: Drawing[][];
}

export const clipOf = (direction: string, images: Iterable<IndexedImage>): IndexedClip => ({
  direction,
  frames: Array.from(images, (image) => [{ image }]),
});

/** Images are trimmed, so that the view is as large as what is visible and an empty layer far away does not count. */
export function animationOf(
  clips: readonly IndexedClip[],
  frameDuration: number,
  { colours, settings, warnings }: Colouring,
): Decoded<Animation> {
  if (clips.length === 0) throw damaged('the sprite holds no frames');
  const images: Bitmap[] = [];
  const painted = new Map<IndexedImage, { index: number; left: number; top: number } | undefined>();

  function toLayers({ image, isMirrored, alpha = 255 }: Drawing): SpriteLayer[] {
    if (!painted.has(image)) {
      const cut = trimmed(image);
      painted.set(image, cut && { index: images.push(toBitmap(cut, colours)) - 1, left: cut.left, top: cut.top });
    }
    const place = painted.get(image);
    if (!place) return [];
    const { width, height } = images[place.index];
    const x = (isMirrored ? -place.left - width : place.left) + (width >> 1);
    const y = place.top + (height >> 1);
    return [
      { image: place.index, x, y, scaleX: isMirrored ? -1 : 1, scaleY: 1, degrees: 0, tint: [255, 255, 255, alpha] },
    ];
  }

  const drawn = clips.map(({ direction, frames }) => ({
    direction,
    frameDuration,
    frames: frames.map((drawings) => ({ layers: drawings.flatMap(toLayers) })),
  }));
  return { shape: { images, actions: [{ name: '', clips: drawn }] }, settings, warnings };
}
