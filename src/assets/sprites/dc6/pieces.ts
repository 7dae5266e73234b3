import { copyBox, type IndexedImage, type NewImage, unionOf } from '../indexed/images';
import { PIECE_SIDE } from './read';

/**
 * Joins the pieces of large pictures, or gives nothing if the frames are not such pieces. They run left to right and
 * then downward. A row ends with a piece that is not of full width, and a picture with a row that is not of full height.
 */
export function joinPieces(frames: readonly IndexedImage[], newImage: NewImage): IndexedImage[] | undefined {
  const pictures: IndexedImage[][] = [];
  let pieces: IndexedImage[] = [];
  let [left, top, width] = [0, 0, 0];
  for (const frame of frames) {
    const isPlain =
      frame.left === 0 && frame.top === -frame.height && Math.max(frame.width, frame.height) <= PIECE_SIDE;
    if (!isPlain || (left > 0 && frame.height !== pieces[pieces.length - 1].height)) return undefined;
    pieces.push({ ...frame, left, top });
    left += frame.width;
    if (frame.width === PIECE_SIDE) continue;
    if (top > 0 && left !== width) return undefined;
    [left, top, width] = [0, top + frame.height, left];
    if (frame.height === PIECE_SIDE) continue;
    pictures.push(pieces);
    [pieces, top] = [[], 0];
  }
  if (pieces.length > 0 || pictures.length === frames.length) return undefined;
  return pictures.map((parts) => {
    const whole = newImage(unionOf(parts));
    for (const part of parts) copyBox(part, whole, part);
    return whole;
  });
}

export function cutIntoPieces(image: IndexedImage): IndexedImage[] {
  if (Math.max(image.width, image.height) <= PIECE_SIDE) return [image];
  const pieces: IndexedImage[] = [];
  for (let y = 0; y < image.height; y += PIECE_SIDE) {
    for (let x = 0; x < image.width; x += PIECE_SIDE) {
      const [width, height] = [Math.min(PIECE_SIDE, image.width - x), Math.min(PIECE_SIDE, image.height - y)];
      const piece = {
        left: image.left + x,
        top: image.top + y,
        width,
        height,
        pixels: new Uint16Array(width * height),
      };
      copyBox(image, piece, piece);
      pieces.push({ ...piece, left: 0, top: -height });
    }
  }
  return pieces;
}
