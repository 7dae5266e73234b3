import { newBitmap } from '../../assets/common/bitmaps';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { Bitmap, Size } from '../../model/shapes/picture';

export function paste(target: Bitmap, { width, height, rgba }: Bitmap, left: number, top: number): void {
  for (let y = 0; y < height; y++) {
    target.rgba.set(rgba.subarray(y * width * 4, (y + 1) * width * 4), ((top + y) * target.width + left) * 4);
  }
}

export const largestOf = (frames: readonly Size[]): Size => ({
  width: frames.reduce((widest, { width }) => Math.max(widest, width), 1),
  height: frames.reduce((tallest, { height }) => Math.max(tallest, height), 1),
});

function pasteCentred(target: Bitmap, frame: Bitmap, cell: Size, column: number, row: number): Bitmap {
  const left = column * cell.width + ((cell.width - frame.width) >> 1);
  paste(target, frame, left, row * cell.height + ((cell.height - frame.height) >> 1));
  return target;
}

/** Each frame centred on a bitmap as large as the largest. */
export function toEqualSize(frames: readonly Bitmap[]): Bitmap[] {
  const cell = largestOf(frames);
  checkLimit('the number of pixels in all frames', cell.width * cell.height * frames.length, LIMITS.pixels);
  return frames.map((frame) => pasteCentred(newBitmap(cell.width, cell.height), frame, cell, 0, 0));
}

/** The frames row by row, centred in equal cells. The grid is about square. */
export function toSheet(frames: readonly Bitmap[]): Bitmap {
  const columns = Math.ceil(Math.sqrt(frames.length));
  const cell = largestOf(frames);
  const sheet = newBitmap(cell.width * columns, cell.height * Math.ceil(frames.length / columns));
  frames.forEach((frame, index) => pasteCentred(sheet, frame, cell, index % columns, Math.floor(index / columns)));
  return sheet;
}

/** Views of the picture from the top, each a row or else within `size` bytes, with a byte to spare for each row. */
export function bandsOf({ width, height, rgba }: Bitmap, size: number): Bitmap[] {
  const rows = Math.max(1, Math.floor(size / (1 + width * 4)));
  return Array.from({ length: Math.ceil(height / rows) }, (_, band) => ({
    width,
    height: Math.min(rows, height - band * rows),
    rgba: rgba.subarray(band * rows * width * 4, (band + 1) * rows * width * 4),
  }));
}
