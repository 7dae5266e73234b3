import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import { copyIndexes, type IndexedImage, type NewImage } from '../indexed/images';
import { countPixels } from './layout';
import { drawFrame } from './read';
import { fitsWidth } from './widths';

const SIDE = 32;
/** The lengths of the tiles that are not runs. A trapezoid is the lower half of a triangle below plain rows. */
const [TRIANGLE, TRAPEZOID, SQUARE] = [544, 800, 1024];

/** The tiles of a level are a CEL with codings of its own. */
export const isLevelTiles = (path: string, frames: readonly Bytes[]): boolean =>
  /(^|\/)(town|l[1-6])\.cel$/i.test(path) ||
  (frames.filter(({ length }) => length === TRIANGLE).length > frames.length / 10 &&
    frames.some(({ length }) => length === SQUARE));

function rowWidth(row: number, length: number): number {
  if (length === SQUARE || (length === TRAPEZOID && row >= SIDE / 2)) return SIDE;
  return 2 * Math.min(row + 1, SIDE - 1 - row);
}

/** The level's .min file names each tile's coding, but the tile's own bytes also tell it. */
export function drawLevelTile(bytes: Bytes, newImage: NewImage): IndexedImage {
  const asRuns = { runs: bytes, pixelCount: countPixels(bytes, 0, bytes.length, 'cel') };
  if (asRuns.pixelCount === SIDE * SIDE && fitsWidth(asRuns, SIDE, 'cel'))
    return drawFrame(asRuns, SIDE, 'cel', newImage);
  if (![TRIANGLE, TRAPEZOID, SQUARE].includes(bytes.length))
    throw damaged(`a level tile of ${bytes.length} bytes is in no known coding`);

  // Rows are padded to four bytes with zeros: in front where they lie against the right edge, and else behind.
  let end = 0;
  const rows = Array.from({ length: SIDE }, (_, row) => {
    const width = rowWidth(row, bytes.length);
    end += width + (width % 4);
    return { start: end - width - (width % 4), width, padding: width % 4 };
  });
  const isAtRight = rows.every(({ start, padding }) => !padding || bytes[start] + bytes[start + 1] === 0);
  const image = newImage({ left: -SIDE / 2, top: -SIDE, width: SIDE, height: SIDE });
  rows.forEach(({ start, width, padding }, row) => {
    const to = (SIDE - 1 - row) * SIDE;
    copyIndexes(bytes, isAtRight ? start + padding : start, image.pixels, isAtRight ? to + SIDE - width : to, width);
  });
  return image;
}
