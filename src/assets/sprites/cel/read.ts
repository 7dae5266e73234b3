import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { copyIndexes, type IndexedImage, type NewImage, OPAQUE } from '../indexed/images';
import { type Coding, countPixels, dataLength, FRAME_HEADER_SIZE, MAX_LISTS, runLength } from './layout';

export interface StoredFrame {
  runs: Bytes;
  pixelCount: number;
  /** Where row 32 starts in `runs`, if the frame has a header and that row. */
  row32?: number;
}

/** The bytes of each frame of each list. A file is one list, or starts with the offsets of several. */
export function readLists(bytes: Bytes): Bytes[][] {
  const wordAt = (offset: number): number => new Cursor(bytes, 'the table of frames', offset).u32();
  const first = wordAt(0);
  const tableEnd = 8 + 4 * first;
  const mayBeLists = first % 4 === 0 && first > 0 && first <= 4 * MAX_LISTS;
  const isOneList = wordAt(4) === tableEnd && (!mayBeLists || wordAt(tableEnd - 4) === bytes.length);
  if (!isOneList && !mayBeLists) throw damaged('the sprite does not start with a table of frames');

  // Lists may not share their frames, or a small file could take very long.
  let unclaimed = bytes.length;
  return Array.from({ length: isOneList ? 1 : first / 4 }, (_, list) => {
    const start = isOneList ? 0 : wordAt(list * 4);
    const table = new Cursor(bytes, 'a list', start);
    const count = table.u32();
    table.expectRoomFor(count + 1, 4, 'frames');
    const frames = new Cursor(bytes, 'a frame', start + table.u32());
    return Array.from({ length: count }, () => {
      const frame = frames.bytes(start + table.u32() - frames.position);
      unclaimed -= frame.length + 4;
      if (unclaimed < 0) throw damaged(`the frames take more than the file's ${bytes.length} bytes`);
      return frame;
    });
  });
}

export const startsWithHeader = (frame: Bytes): boolean =>
  frame.length >= FRAME_HEADER_SIZE && frame[0] === FRAME_HEADER_SIZE && frame[1] === 0;

export function measureFrame(frame: Bytes, hasHeader: boolean, coding: Coding): StoredFrame {
  const runs = frame.subarray(hasHeader ? FRAME_HEADER_SIZE : 0);
  const pixelCount = countPixels(runs, 0, runs.length, coding);
  if (Number.isNaN(pixelCount)) throw damaged('the last run of a frame reaches past its end');
  const row32 = hasHeader ? frame[2] + frame[3] * 256 - FRAME_HEADER_SIZE : 0;
  return { runs, pixelCount, row32: row32 > 0 && row32 <= runs.length ? row32 : undefined };
}

/** Rows run from the bottom up, and a frame stands on the middle of its bottom edge. */
export function drawFrame(
  { runs, pixelCount }: StoredFrame,
  width: number,
  coding: Coding,
  newImage: NewImage,
): IndexedImage {
  const height = Math.ceil(pixelCount / width);
  const image = newImage({ left: -(width >> 1), top: -height, width, height });
  for (let at = 0, position = 0; at < runs.length;) {
    const code = runs[at++];
    const [length, stored] = [runLength(code, coding), dataLength(code, coding)];
    for (let done = 0; stored > 0 && done < length;) {
      const column = (position + done) % width;
      const to = (height - 1 - Math.floor((position + done) / width)) * width + column;
      const count = Math.min(length - done, width - column);
      if (stored === length) copyIndexes(runs, at + done, image.pixels, to, count);
      else image.pixels.fill(OPAQUE | runs[at], to, to + count);
      done += count;
    }
    at += stored;
    position += length;
  }
  return image;
}
