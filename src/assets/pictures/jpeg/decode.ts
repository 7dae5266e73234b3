import type { Bytes } from '../../../bytes/arrays';
import type { Decoded } from '../../../model/asset';
import type { Picture } from '../../../model/shapes/picture';
import { newBitmap, stillPicture } from '../../common/bitmaps';
import { readPlanes } from './planes';

const NEUTRAL = 128;
/** The conversion from Y, Cb, Cr that JFIF lays down. */
const RED_PER_CR = 1.402;
const GREEN_PER_CB = -0.344136;
const GREEN_PER_CR = -0.714136;
const BLUE_PER_CB = 1.772;

export function decodeJpeg(bytes: Bytes): Decoded<Picture> {
  const { width, height, planes, stride, progressive, isYcc } = readPlanes(bytes);
  const [first, second = first, third = first, black] = planes;
  const converts = isYcc && planes.length > 1;
  const bitmap = newBitmap(width, height);
  const rgba = new Uint8ClampedArray(bitmap.rgba.buffer);
  for (let y = 0, to = 0; y < height; y++) {
    for (let at = y * stride, end = at + width; at < end; at++, to += 4) {
      const cb = second[at] - NEUTRAL;
      const cr = third[at] - NEUTRAL;
      rgba[to] = converts ? first[at] + RED_PER_CR * cr : first[at];
      rgba[to + 1] = converts ? first[at] + GREEN_PER_CB * cb + GREEN_PER_CR * cr : second[at];
      rgba[to + 2] = converts ? first[at] + BLUE_PER_CB * cb : third[at];
      rgba[to + 3] = 255;
      // Four planes are inks. Adobe stores them inverted, but not the three that it converts.
      for (let ink = to; black && ink < to + 3; ink++) {
        rgba[ink] = ((converts ? 255 - rgba[ink] : rgba[ink]) * black[at]) / 255;
      }
    }
  }
  return { shape: stillPicture(bitmap, progressive ? 'progressive' : 'baseline') };
}
