import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { copyIndexes, type ImageBounds, type IndexedImage, imageMaker, OPAQUE } from '../indexed/images';

const FRAME_SIZE = 8;
/** In the offset of a plain frame, this bit adds 256 to the width. */
const WIDE = 2 ** 31;
const SKIP = 0x80;
const REPEAT = 0x40;

interface StoredFrame extends ImageBounds {
  offset: number;
}

export function* readGrp(bytes: Bytes): Generator<IndexedImage> {
  const cursor = new Cursor(bytes, 'the sprite');
  const [count, canvasWidth, canvasHeight] = [cursor.u16(), cursor.u16(), cursor.u16()];
  cursor.expectRoomFor(count, FRAME_SIZE, 'frames');
  const frames = Array.from({ length: count }, (): StoredFrame => {
    const [x, y, width, height, offset] = [cursor.u8(), cursor.u8(), cursor.u8(), cursor.u8(), cursor.u32()];
    // The unit stands at the centre of the canvas.
    const [left, top] = [x - (canvasWidth >> 1), y - (canvasHeight >> 1)];
    return { left, top, width: width + (offset >= WIDE ? 256 : 0), height, offset: offset % WIDE };
  });
  const draw = isPlain(frames, bytes.length) ? drawPlain : drawPacked;
  const newImage = imageMaker(bytes.length);
  for (const frame of frames) {
    const image = newImage(frame);
    draw(new Cursor(bytes, 'a frame', frame.offset), image);
    yield image;
  }
}

/** Nothing flags a file whose pixels are not packed, but then they fill it exactly. Frames may share their pixels. */
function isPlain(frames: readonly StoredFrame[], size: number): boolean {
  const areas = new Map(frames.map(({ offset, width, height }) => [offset, width * height]));
  const start = frames.reduce((lowest, { offset }) => Math.min(lowest, offset), size);
  return [...areas.values()].reduce((end, area) => end + area, start) === size;
}

function drawPlain(cursor: Cursor, { pixels }: IndexedImage): void {
  cursor.bytes(pixels.length).forEach((index, at) => (pixels[at] = index && OPAQUE | index));
}

function drawPacked(cursor: Cursor, { width, height, pixels }: IndexedImage): void {
  const start = cursor.position;
  const rowOffsets = Array.from({ length: height }, () => cursor.u16());
  rowOffsets.forEach((offset, row) => {
    cursor.position = start + offset;
    for (let at = row * width, end = at + width, codes = 0; at < end; codes++) {
      if (codes > 2 * width) throw damaged('a row of a frame is filled with empty runs');
      const code = cursor.u8();
      const count = Math.min(end - at, code >= SKIP ? code - SKIP : code % REPEAT);
      if (code < REPEAT) copyIndexes(cursor.data, cursor.skip(count), pixels, at, count);
      else if (code < SKIP) pixels.fill(OPAQUE | cursor.u8(), at, at + count);
      at += count;
    }
  });
}
