import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { expectSignature } from '../../common/checks';
import { copyIndexes, type Directions, type IndexedImage, imageMaker } from '../indexed/images';

export const HEADER = new Layout('the DC6 header', {
  version: 'u32',
  flags: 'u32',
  encoding: 'u32',
  filler: 4,
  directionCount: 'u32',
  frameCount: 'u32',
});
export const FRAME = new Layout('the header of a frame', {
  isTopDown: 'u32',
  width: 'u32',
  height: 'u32',
  x: 'i32',
  y: 'i32',
  unused: 'u32',
  nextOffset: 'u32',
  length: 'u32',
});
/** A higher code skips pixels, and a lower one is followed by that many indexes. */
export const END_OF_ROW = 0x80;
/** A larger picture is stored as pieces of at most this many pixels a side. */
export const PIECE_SIDE = 256;

export function readDc6(bytes: Bytes, newImage = imageMaker(bytes.length)): Directions {
  expectSignature(bytes, 'a DC6 sprite', '\x06\0\0\0');
  const { directionCount, frameCount } = HEADER.read(bytes);
  if (directionCount * frameCount === 0) return [];
  new Cursor(bytes, 'the sprite', HEADER.size).expectRoomFor(directionCount * frameCount, 4 + FRAME.size, 'frames');

  function readFrame(offset: number): IndexedImage {
    const { isTopDown, width, height, x, y } = FRAME.read(bytes, offset);
    const cursor = new Cursor(bytes, 'a frame', offset + FRAME.size);
    cursor.expectRoomFor(width && height, 1, 'rows');
    const image = newImage({ left: x, top: isTopDown ? y : y - height, width, height });
    // The stated length is not used, because the tools of mods leave junk after the last row.
    for (let row = 0; row < image.height; row++) {
      const start = (isTopDown ? row : height - 1 - row) * width;
      for (let column = 0, code = cursor.u8(); code !== END_OF_ROW; column += code & 0x7f, code = cursor.u8()) {
        if (code > END_OF_ROW) continue;
        if (column + code > width) throw damaged(`a row of a frame has more than the stated ${width} pixels`);
        copyIndexes(bytes, cursor.skip(code), image.pixels, start + column, code);
      }
    }
    return image;
  }

  function* readDirection(direction: number): Generator<IndexedImage> {
    const offsets = new Cursor(bytes, 'the table of frames', HEADER.size + direction * frameCount * 4);
    for (let frame = 0; frame < frameCount; frame++) yield readFrame(offsets.u32());
  }
  return Array.from({ length: directionCount }, (_, direction) => readDirection(direction));
}
