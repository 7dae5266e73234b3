import { identify } from '../../assets';
import { newBitmap } from '../../assets/common/bitmaps';
import type { Failure } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import type { AssetContext } from '../../model/asset';
import { HEAD_SIZE } from '../../model/format';
import type { Bitmap } from '../../model/shapes/picture';
import type { OpenedEntry } from '../bulk/open-item';
import { checkAssetSize } from '../decode/context';
import { THUMBNAIL_SIDE } from './thumbnail-size';

/** With neither, the file is neither a picture nor a model that shows anything. */
export interface Thumbnail {
  bitmap?: Bitmap;
  failure?: Failure;
}

/** Up to this size, reading a file whole costs less than reading its start first. */
const SMALL = MiB;

export async function thumbnailOf(entry: OpenedEntry, context: AssetContext): Promise<Bitmap | undefined> {
  const { size } = entry.content;
  const start = size <= SMALL ? await entry.read() : await entry.content.read(0, HEAD_SIZE);
  const { picture, scene } = identify(start, context.path, size).format?.decoders ?? {};
  const decode = picture ?? scene;
  if (!decode) return undefined;
  checkAssetSize(size);
  const { shape } = await decode(size <= SMALL ? start : await entry.read(), {
    ...context,
    thumbnailSize: THUMBNAIL_SIDE,
  });
  // A scene is drawn at twice the size, which smooths its edges.
  const bitmap =
    'frames' in shape ? shape.frames[0][0] : (await import('./draw-scene')).drawScene(shape, 2 * THUMBNAIL_SIDE);
  return bitmap && shrink(bitmap, THUMBNAIL_SIDE);
}

/** Each new pixel is the mean of those it covers. Weighing by alpha keeps hidden colours from showing at edges. */
export function shrink(bitmap: Bitmap, side: number): Bitmap {
  const { width, height, rgba } = bitmap;
  const scale = side / Math.max(width, height);
  if (scale >= 1) return bitmap;
  const small = newBitmap(Math.round(width * scale) || 1, Math.round(height * scale) || 1);
  const edge = (index: number, from: number, to: number): number => Math.floor((index * from) / to);
  for (let y = 0, to = 0; y < small.height; y++) {
    const [top, bottom] = [edge(y, height, small.height), edge(y + 1, height, small.height)];
    for (let x = 0; x < small.width; x++, to += 4) {
      const [left, right] = [edge(x, width, small.width), edge(x + 1, width, small.width)];
      let [red, green, blue, alpha] = [0, 0, 0, 0];
      for (let row = top; row < bottom; row++) {
        for (let at = (row * width + left) * 4; at < (row * width + right) * 4; at += 4) {
          red += rgba[at] * rgba[at + 3];
          green += rgba[at + 1] * rgba[at + 3];
          blue += rgba[at + 2] * rgba[at + 3];
          alpha += rgba[at + 3];
        }
      }
      small.rgba[to] = red / alpha;
      small.rgba[to + 1] = green / alpha;
      small.rgba[to + 2] = blue / alpha;
      small.rgba[to + 3] = alpha / ((bottom - top) * (right - left));
    }
  }
  return small;
}
