import { equalBytes } from '../../bytes/arrays';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { Bitmap, Colour, Picture } from '../../model/shapes/picture';
import { type Both, mapBoth } from './change';

const HIGHLIGHT: Colour = [255, 0, 140, 255];
const ALPHA = 3;
/** Unchanged pixels are drawn faintly. */
const FADE = 0.2;

export interface PictureChanges {
  frameCount: number;
  /** Counted from 0, like `frame`. */
  changedFrames: number[];
  /** The frame that the other members describe. */
  frame: number;
  bitmaps: Both<Bitmap | undefined>;
  storage: Both<string | undefined>;
  /** Both pictures aligned at their top left corners, with the differing pixels highlighted. */
  difference: Bitmap;
  changedPixels: number;
}

/** Without `wanted`, it compares the first frame that differs. */
export function comparePictures(pictures: Both<Picture | undefined>, wanted?: number): PictureChanges {
  const frameAt = (frame: number): Both<Bitmap | undefined> =>
    mapBoth(pictures, (picture) => picture?.frames[frame]?.[0]);
  const frameCount = Math.max(pictures.before?.frames.length ?? 0, pictures.after?.frames.length ?? 0);
  const changedFrames = [...Array(frameCount).keys()].filter((frame) => {
    const { before, after } = frameAt(frame);
    return !before || !after || before.width !== after.width || !equalBytes(before.rgba, after.rgba);
  });
  const frame = wanted ?? changedFrames[0] ?? 0;
  const bitmaps = frameAt(frame);
  const storage = mapBoth(pictures, (picture) => picture?.storage);
  return { frameCount, changedFrames, frame, bitmaps, storage, ...comparePixels(bitmaps) };
}

function comparePixels({ before, after }: Both<Bitmap | undefined>): { difference: Bitmap; changedPixels: number } {
  const width = Math.max(1, before?.width ?? 0, after?.width ?? 0);
  const height = Math.max(1, before?.height ?? 0, after?.height ?? 0);
  checkLimit('the number of pixels that both pictures cover', width * height, LIMITS.pixels);
  const rgba = new Uint8Array(width * height * 4);
  const offsetIn = (bitmap: Bitmap | undefined, x: number, y: number): number =>
    bitmap && x < bitmap.width && y < bitmap.height ? (y * bitmap.width + x) * 4 : -1;
  let changedPixels = 0;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const old = offsetIn(before, x, y);
      const now = offsetIn(after, x, y);
      if (old < 0 && now < 0) continue;
      let isSame = old >= 0 && now >= 0;
      for (let channel = 0; isSame && before && after && channel <= ALPHA; channel++) {
        isSame = before.rgba[old + channel] === after.rgba[now + channel];
        rgba[to + channel] = after.rgba[now + channel] * (channel === ALPHA ? FADE : 1);
      }
      if (isSame) continue;
      rgba.set(HIGHLIGHT, to);
      changedPixels++;
    }
  }
  return { difference: { width, height, rgba }, changedPixels };
}
