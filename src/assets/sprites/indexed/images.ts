// Blizzard's sprites hold palette indexes and no colours. Their readers all give the images of this file.

import { checkCanvas, PixelBudget } from '../../common/bitmaps';

/** Added to the index of an opaque pixel. A transparent pixel is 0, since some formats can also draw index 0. */
export const OPAQUE = 0x100;

export interface ImageBounds {
  /** Counted from the unit's position, with y down. */
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface IndexedImage extends ImageBounds {
  /** Top row first. */
  pixels: Uint16Array;
}

/** The frames of each direction, in the file's order. Each direction is decoded as it is iterated, which works once. */
export type Directions = Iterable<IndexedImage>[];

export type NewImage = (box: ImageBounds) => IndexedImage;

/** Makes transparent images, after checking each against the size of their file and all together against the limit. */
export function imageMaker(fileSize: number, budget = new PixelBudget()): NewImage {
  return ({ left, top, width, height }) => {
    if (width === 0 || height === 0) return { left, top, width: 0, height: 0, pixels: new Uint16Array() };
    checkCanvas(width, height, fileSize);
    budget.spend(width, height);
    return { left, top, width, height, pixels: new Uint16Array(width * height) };
  };
}

/** Makes `count` pixels opaque, with the indexes that stand in `bytes` at `from`. */
export function copyIndexes(bytes: Uint8Array, from: number, pixels: Uint16Array, to: number, count: number): void {
  for (let step = 0; step < count; step++) pixels[to + step] = OPAQUE | bytes[from + step];
}

/** The smallest box that holds all of `boxes`. */
export function unionOf(boxes: readonly ImageBounds[]): ImageBounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
    [right, bottom] = [Math.max(right, box.left + box.width), Math.max(bottom, box.top + box.height)];
  }
  return boxes.length > 0
    ? { left, top, width: right - left, height: bottom - top }
    : { left: 0, top: 0, width: 0, height: 0 };
}

/** Copies the pixels inside `box`, which must lie within both images. */
export function copyBox(source: IndexedImage, target: IndexedImage, box: ImageBounds): void {
  const offsetIn = ({ left, top, width }: ImageBounds, y: number): number => (y - top) * width + box.left - left;
  for (let y = box.top; y < box.top + box.height; y++) {
    const from = offsetIn(source, y);
    target.pixels.set(source.pixels.subarray(from, from + box.width), offsetIn(target, y));
  }
}

/** The image without its transparent border, or nothing if all of it is transparent. */
export function trimmed(image: IndexedImage): IndexedImage | undefined {
  const { width, height, pixels } = image;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    let [start, end] = [0, width];
    while (start < width && !pixels[y * width + start]) start++;
    if (start === width) continue;
    while (!pixels[y * width + end - 1]) end--;
    left = Math.min(left, start);
    right = Math.max(right, end);
    top = Math.min(top, y);
    bottom = y + 1;
  }
  if (bottom === 0) return undefined;
  const box = { left: image.left + left, top: image.top + top, width: right - left, height: bottom - top };
  const cut = { ...box, pixels: new Uint16Array(box.width * box.height) };
  copyBox(image, cut, box);
  return cut;
}
