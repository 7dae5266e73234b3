import type { Bitmap, Size } from '../../model/shapes/picture';

/** A canvas holds its own copy of the pixels, so of a larger picture only the part in sight is drawn. */
const MAX_WHOLE_PIXELS = 2048 * 2048;
/** Where a picture is reduced, each pixel on screen is the mean of up to this many across and as many down. */
const MAX_SAMPLES = 2;

export const isLarge = ({ width, height }: Size): boolean => width * height > MAX_WHOLE_PIXELS;

/** A rectangle of a picture's pixels, and how many of them make one pixel of the canvas each way. */
export interface Part extends Size {
  left: number;
  top: number;
  step: number;
}

/** The part that lies within `room` when the picture's corner is at `left` and `top`. */
export function visiblePart(
  picture: Size,
  room: Size,
  left: number,
  top: number,
  zoom: number,
  pixelRatio: number,
): Part {
  const step = Math.max(1, Math.floor(1 / (zoom * pixelRatio)));
  const span = (corner: number, side: number, roomSide: number): [start: number, length: number] => {
    // Starting on a whole step keeps the samples the same while the picture is panned.
    const start = Math.floor(Math.max(0, Math.min(side - 1, -corner / zoom)) / step) * step;
    return [start, Math.max(1, Math.min(side, Math.ceil((roomSide - corner) / zoom)) - start)];
  };
  const [[x, width], [y, height]] = [span(left, picture.width, room.width), span(top, picture.height, room.height)];
  return { left: x, top: y, width, height, step };
}

export function samplePart({ width: stride, rgba }: Bitmap, { left, top, width, height, step }: Part): Bitmap {
  const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  const sampled = new Uint8Array(size.width * size.height * 4);
  const gap = Math.ceil(step / MAX_SAMPLES);
  for (let y = 0, to = 0; y < height; y += step) {
    for (let x = 0; x < width; x += step, to += 4) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let weights = 0;
      let count = 0;
      for (let row = y; row < y + step && row < height; row += gap) {
        for (let column = x; column < x + step && column < width; column += gap, count++) {
          const at = ((top + row) * stride + left + column) * 4;
          // A transparent pixel hardly counts among opaque ones, but keeps its colour for the view without alpha.
          const weight = rgba[at + 3] + 1;
          red += rgba[at] * weight;
          green += rgba[at + 1] * weight;
          blue += rgba[at + 2] * weight;
          alpha += rgba[at + 3];
          weights += weight;
        }
      }
      sampled[to] = red / weights;
      sampled[to + 1] = green / weights;
      sampled[to + 2] = blue / weights;
      sampled[to + 3] = alpha / count;
    }
  }
  return { ...size, rgba: sampled };
}
