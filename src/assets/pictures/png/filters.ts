import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';

const Filter = { none: 0, left: 1, above: 2, mean: 3, paeth: 4 } as const;

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** Turns rows that each start with their filter into plain rows, in the same memory. */
export function unfilter(rows: Bytes, width: number, height: number, pixelSize: number): Bytes {
  const length = width * pixelSize;
  for (let y = 0, start = 0; y < height; y++, start += length) {
    const filter = rows[start + y];
    if (filter > Filter.paeth) throw damaged(`row ${y} of the PNG picture has the unknown filter ${filter}`);
    rows.copyWithin(start, start + y + 1, start + y + 1 + length);
    if (filter === Filter.none) continue;
    for (let at = start; at < start + length; at++) {
      const hasLeft = at - start >= pixelSize;
      const left = hasLeft ? rows[at - pixelSize] : 0;
      const above = y > 0 ? rows[at - length] : 0;
      if (filter === Filter.left) rows[at] += left;
      else if (filter === Filter.above) rows[at] += above;
      else if (filter === Filter.mean) rows[at] += (left + above) >> 1;
      else rows[at] += paeth(left, above, hasLeft && y > 0 ? rows[at - length - pixelSize] : 0);
    }
  }
  return rows.subarray(0, length * height);
}
