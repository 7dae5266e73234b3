import { newBitmap } from '../../src/assets/common/bitmaps';
import type { Bitmap } from '../../src/model/shapes/picture';

type Rgb = readonly [number, number, number];

const WIDTH = 192;
const HEIGHT = 128;
/** The rows from here down hold the colours of the pole: wood on the left, brass on the right. */
const CLOTH_ROWS = 112;

const RED: Rgb = [164, 32, 44];
const GOLD: Rgb = [240, 196, 92];
const WOOD: Rgb = [122, 82, 50];

/** Where the parts of the sample lie in its texture. */
export const CLOTH_BOTTOM = (CLOTH_ROWS - 2) / HEIGHT;
export const WOOD_SPOT = [0.25, 0.94];
export const BRASS_SPOT = [0.75, 0.94];

/** A swallow-tailed banner with a golden hem and a magnifying glass. */
export function paintCloth(): Bitmap {
  const bitmap = newBitmap(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const pixel = y < CLOTH_ROWS ? clothAt(x + 0.5, y + 0.5) : [...(x < WIDTH / 2 ? WOOD : GOLD), 255];
      bitmap.rgba.set(pixel, (y * WIDTH + x) * 4);
    }
  }
  return bitmap;
}

/** How much of a pixel a shape covers, from the distance to its edge (negative inside). */
const coverage = (distance: number): number => Math.max(0, Math.min(1, 0.5 - distance));

function clothAt(x: number, y: number): number[] {
  const middle = (CLOTH_BOTTOM * HEIGHT) / 2;
  const fromMiddle = Math.abs(y - middle);
  const notch = (WIDTH - 48 + 0.85 * fromMiddle - x) * 0.76;
  const inside = Math.min(middle - fromMiddle, x, notch);
  const hem = Math.abs(inside - 7) - 2;
  const [lensX, lensY] = [x - 62, y - middle + 7];
  const ring = Math.abs(Math.hypot(lensX, lensY) - 19) - 3.5;
  const along = Math.max(16, Math.min(32, (lensX + lensY) / 2));
  const handle = Math.hypot(lensX - along, lensY - along) - 4.5;
  const gold = coverage(Math.min(hem, ring, handle));
  const weave = (Math.floor(x) + Math.floor(y)) % 2 ? 1 : 0.96;
  return [...RED.map((red, part) => (red + (GOLD[part] - red) * gold) * weave), 255 * coverage(-notch)];
}
