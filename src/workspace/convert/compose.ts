import { newBitmap } from '../../assets/common/bitmaps';
import { invalid } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { Animation, Clip, Frame, SpriteLayer } from '../../model/shapes/animation';
import type { Bitmap } from '../../model/shapes/picture';
import { paste } from './sheet';

/** Whole pixels, counted from an animation's origin. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What all layers of one frame may cover together. The page draws frames while it plays them. */
const MAX_FRAME_PIXELS = 4096 * 4096;
/** Wider than any screen. A stray position could otherwise make a strip a million pixels long. */
const MAX_FRAME_SIDE = 16_384;
/** Keeps an edge that lies on a pixel's border from being rounded outwards. */
const EPSILON = 1e-6;

/** The pixels that a layer can touch; nothing where its numbers make it invisible. */
function boxOfLayer(images: readonly Bitmap[], layer: SpriteLayer): Box | undefined {
  const image = images[layer.image];
  const { x, y, cosine, sine } = placementOf(layer, image);
  const [width, height] = [Math.abs(image.width * layer.scaleX), Math.abs(image.height * layer.scaleY)];
  if (!(width * height > 0 && Number.isFinite(x + y + width + height)) || layer.tint[3] === 0) return undefined;
  const reachX = (Math.abs(cosine) * width + Math.abs(sine) * height) / 2 - EPSILON;
  const reachY = (Math.abs(sine) * width + Math.abs(cosine) * height) / 2 - EPSILON;
  const [left, top] = [Math.floor(x - reachX), Math.floor(y - reachY)];
  return { left, top, width: Math.ceil(x + reachX) - left, height: Math.ceil(y + reachY) - top };
}

/** An image of odd size is moved by half a pixel, so that its pixels fall on the frame's. */
function placementOf(
  { x, y, degrees }: SpriteLayer,
  { width, height }: Bitmap,
): Record<'x' | 'y' | 'cosine' | 'sine', number> {
  const angle = (degrees * Math.PI) / 180;
  return { x: x + (width % 2) / 2, y: y + (height % 2) / 2, cosine: Math.cos(angle), sine: Math.sin(angle) };
}

/** One box around all of `frames`, so that nothing jumps between them. */
export function boxAround(images: readonly Bitmap[], frames: readonly Frame[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { layers } of frames) {
    let covered = 0;
    for (const box of layers.map((layer) => boxOfLayer(images, layer))) {
      if (!box) continue;
      [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
      [right, bottom] = [Math.max(right, box.left + box.width), Math.max(bottom, box.top + box.height)];
      covered += box.width * box.height;
    }
    checkLimit("the number of pixels in a frame's layers", covered, MAX_FRAME_PIXELS);
  }
  if (!(left < right && top < bottom)) return { left: 0, top: 0, width: 1, height: 1 };
  const [width, height] = [right - left, bottom - top];
  checkLimit(`the number of pixels in a frame (${width} x ${height})`, width * height, MAX_FRAME_PIXELS);
  checkLimit(`a side of a frame (${width} x ${height})`, Math.max(width, height), MAX_FRAME_SIDE);
  return { left, top, width, height };
}

/** `box` comes from `boxAround`, over this frame and any others. */
export function composeFrame(images: readonly Bitmap[], { layers }: Frame, box: Box): Bitmap {
  const target = newBitmap(box.width, box.height);
  for (const layer of layers) drawLayer(target, box, images, layer);
  return target;
}

/** Each pixel that the layer may touch takes the nearest pixel of its image. */
function drawLayer(target: Bitmap, box: Box, images: readonly Bitmap[], layer: SpriteLayer): void {
  const touched = boxOfLayer(images, layer);
  if (!touched) return;
  const { width, height, rgba: source } = images[layer.image];
  const { x: centreX, y: centreY, cosine, sine } = placementOf(layer, images[layer.image]);
  const { scaleX, scaleY, tint } = layer;
  const pixels = new Uint8ClampedArray(target.rgba.buffer);
  for (let row = 0; row < touched.height; row++) {
    const down = touched.top + row + 0.5 - centreY;
    let to = ((touched.top - box.top + row) * box.width + touched.left - box.left) * 4;
    for (let column = 0; column < touched.width; column++, to += 4) {
      const across = touched.left + column + 0.5 - centreX;
      const sourceX = Math.floor((across * cosine + down * sine) / scaleX + width / 2 + EPSILON);
      const sourceY = Math.floor((down * cosine - across * sine) / scaleY + height / 2 + EPSILON);
      if (sourceX < 0 || sourceX >= width || sourceY < 0 || sourceY >= height) continue;
      const from = (sourceY * width + sourceX) * 4;
      const alpha = (source[from + 3] * tint[3]) / 255;
      if (alpha === 0) continue;
      const below = pixels[to + 3] * (1 - alpha / 255);
      for (let channel = 0; channel < 3; channel++) {
        const colour = (source[from + channel] * tint[channel]) / 255;
        pixels[to + channel] = (colour * alpha + pixels[to + channel] * below) / (alpha + below);
      }
      pixels[to + 3] = alpha + below;
    }
  }
}

export function composeClip(images: readonly Bitmap[], { frames }: Clip): Bitmap[] {
  const box = boxAround(images, frames);
  checkLimit('the number of pixels in all frames', box.width * box.height * frames.length, LIMITS.pixels);
  return frames.map((frame) => composeFrame(images, frame, box));
}

/** A row for each clip. All cells are equal and have the origin at one place, so that a program can cut them apart. */
export function composeSheet(images: readonly Bitmap[], clips: readonly Clip[]): Bitmap {
  const box = boxAround(
    images,
    clips.flatMap(({ frames }) => frames),
  );
  const columns = clips.reduce((most, { frames }) => Math.max(most, frames.length), 1);
  const sheet = newBitmap(columns * box.width, Math.max(1, clips.length) * box.height);
  clips.forEach(({ frames }, row) =>
    frames.forEach((frame, column) =>
      paste(sheet, composeFrame(images, frame, box), column * box.width, row * box.height),
    ),
  );
  return sheet;
}

/** Headgear and weapons show nothing in many of their actions. */
export function firstVisibleAction({ actions }: Animation): number {
  const isVisible = ({ frames }: Clip): boolean => frames.some(({ layers }) => layers.length > 0);
  return Math.max(
    0,
    actions.findIndex(({ clips }) => clips.some(isVisible)),
  );
}

/** The animation with only one action, only one direction, or both. They count from 0. */
export function partOf({ images, actions }: Animation, action?: number, direction?: number): Animation {
  const only = <Item>(items: Item[], index: number | undefined, what: string): Item[] => {
    if (index === undefined) return items;
    if (!items[index]) throw invalid(`there is no ${what} ${index}: the animation has ${items.length}, counted from 0`);
    return [items[index]];
  };
  return {
    images,
    actions: only(actions, action, 'action').map(({ name, clips }) => ({
      name,
      clips: only(clips, direction, 'direction'),
    })),
  };
}
