import type { Bitmap } from '../../../model/shapes/picture';
import type { ShownLayer } from './playback';

type Point = readonly [number, number];

/**
 * Direct3D's blend factors by their numbers, each as weights of 1, the source's colour, its alpha and the screen's colour.
 * The game's screen has no alpha, so 7 is one and 8 is zero.
 */
const FACTORS: Record<number, readonly number[] | undefined> = {
  1: [0, 0, 0, 0],
  2: [1, 0, 0, 0],
  3: [0, 1, 0, 0],
  4: [1, -1, 0, 0],
  5: [0, 0, 1, 0],
  6: [1, 0, -1, 0],
  7: [1, 0, 0, 0],
  8: [0, 0, 0, 0],
  9: [0, 0, 0, 1],
  10: [1, 0, 0, -1],
  11: [0, 0, 1, 0],
};
const SOURCE_ALPHA = [0, 0, 1, 0];
const INVERSE_SOURCE_ALPHA = [1, 0, -1, 0];
/** As the source factor, this sets both. */
const BOTH_SOURCE_ALPHA = 12;
const DIAGONAL_MARGIN = 1e-9;

/** Blends a texture onto the opaque `screen`, stretched over four corners that go clockwise from its top left. */
export function drawQuad(screen: Bitmap, texture: Bitmap, corners: readonly Point[], layer: ShownLayer): void {
  const [topLeft, topRight, bottomRight, bottomLeft] = corners;
  drawHalf(screen, texture, [topLeft, topRight, bottomLeft], false, layer);
  drawHalf(screen, texture, [bottomRight, bottomLeft, topRight], true, layer);
}

/** One triangle, given as the corner with the right angle and the ends of its horizontal and vertical side. */
function drawHalf(
  screen: Bitmap,
  texture: Bitmap,
  points: Point[],
  isLower: boolean,
  { colour, blend }: ShownLayer,
): void {
  const [[x0, y0], [x1, y1], [x2, y2]] = points;
  const area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
  if (Math.abs(area) < 1e-6) return;
  const [uPerX, uPerY, vPerX, vPerY] = [(y2 - y0) / area, (x0 - x2) / area, (y0 - y1) / area, (x1 - x0) / area];
  const [s0, s1, s2, s3] = FACTORS[blend[0]] ?? SOURCE_ALPHA;
  const [d0, d1, d2, d3] = (blend[0] !== BOTH_SOURCE_ALPHA && FACTORS[blend[1]]) || INVERSE_SOURCE_ALPHA;
  const tint = Float64Array.from(colour, (value) => Math.max(0, Math.min(255, value)) / 255 / 255);
  const { width, height, rgba } = texture;
  const pixels = new Uint8ClampedArray(screen.rgba.buffer);
  const left = Math.max(0, Math.floor(Math.min(x0, x1, x2)));
  const right = Math.min(screen.width, Math.max(x0, x1, x2));
  const bottom = Math.min(screen.height, Math.max(y0, y1, y2));

  for (let y = Math.max(0, Math.floor(Math.min(y0, y1, y2))); y < bottom; y++) {
    for (let x = left, to = (y * screen.width + left) * 4; x < right; x++, to += 4) {
      const u = (x + 0.5 - x0) * uPerX + (y + 0.5 - y0) * uPerY;
      const v = (x + 0.5 - x0) * vPerX + (y + 0.5 - y0) * vPerY;
      // The diagonal belongs to the upper half alone, or additive layers would show it.
      if (u < 0 || v < 0 || u + v > (isLower ? 1 - DIAGONAL_MARGIN : 1 + DIAGONAL_MARGIN)) continue;
      const column = Math.min(width - 1, ((isLower ? 1 - u : u) * width) | 0);
      const from = (Math.min(height - 1, ((isLower ? 1 - v : v) * height) | 0) * width + column) * 4;
      // Black is left out, as transparent pixels are, whatever the factors.
      if (rgba[from + 3] === 0 || (rgba[from] | rgba[from + 1] | rgba[from + 2]) === 0) continue;
      const alpha = rgba[from + 3] * tint[3];
      for (let channel = 0; channel < 3; channel++) {
        const source = rgba[from + channel] * tint[channel];
        const below = pixels[to + channel] / 255;
        const blended =
          source * (s0 + s1 * source + s2 * alpha + s3 * below) + below * (d0 + d1 * source + d2 * alpha + d3 * below);
        pixels[to + channel] = blended * 255;
      }
    }
  }
}
