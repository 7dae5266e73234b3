import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';

export interface TreemapBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A box for each of `parts`, in their order, with an area in proportion to its size. */
export function divide(parts: readonly { size: number }[], { left, top, width, height }: TreemapBox): TreemapBox[] {
  const root = hierarchy<{ size: number; children?: readonly { size: number }[] }>({ size: 0, children: parts });
  // Wide boxes have more room for a name.
  const stretch = 1.6;
  const laidOut = treemap<{ size: number }>()
    .tile(treemapSquarify.ratio(1))
    .size([width / stretch, height])(root.sum(({ size }) => size));
  return (laidOut.children ?? []).map(({ x0, y0, x1, y1 }) => ({
    left: left + x0 * stretch,
    top: top + y0,
    width: (x1 - x0) * stretch,
    height: y1 - y0,
  }));
}

/** The next box in a direction, or nothing at the edge. `right` and `down` are -1, 0 or 1. */
export function neighbourOf(
  boxes: readonly TreemapBox[],
  from: number,
  right: number,
  down: number,
): number | undefined {
  const own = boxes[from];
  const gapBetween = (start: number, length: number, ownStart: number, ownLength: number): number =>
    Math.max(start - ownStart - ownLength, ownStart - start - length);
  const costs = boxes.map((box) => {
    const gaps = [
      gapBetween(box.left, box.width, own.left, own.width),
      gapBetween(box.top, box.height, own.top, own.height),
    ];
    const [ahead, aside] = right ? gaps : gaps.toReversed();
    const isAhead = ahead > -0.01 && (box.left - own.left) * right + (box.top - own.top) * down > 0;
    return isAhead && aside < 0 ? ahead : Infinity;
  });
  const least = Math.min(...costs);
  // Of those that touch it, the first is the largest.
  return least < Infinity ? costs.findIndex((cost) => cost < least + 0.01) : undefined;
}
