import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit } from '../../../bytes/limits';
import { PALETTE_SIZE } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import {
  copyBox,
  type Directions,
  type ImageBounds,
  type IndexedImage,
  imageMaker,
  type NewImage,
  OPAQUE,
  unionOf,
} from '../indexed/images';
import { BitStream } from './bits';
import { CellDecoder, type Streams } from './cells';

const HEADER = new Layout('the DCC header', { signature: 2, directionCount: 'u8', frameCount: 'u32', unused: 8 });
/** The header of a frame can be as short as one bit, so the file's size does not bound the count. The game allows 256. */
const MAX_FRAMES = 32_768;
/** The widths in bits that a code of 4 bits can give to a field of the frame headers. */
const FIELD_WIDTHS = [0, 1, 2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 26, 28, 30, 32];
const STREAM_LENGTH_BITS = 20;

export function readDcc(bytes: Bytes, newImage = imageMaker(bytes.length)): Directions {
  expectSignature(bytes, 'a DCC sprite', 't');
  const { directionCount, frameCount } = HEADER.read(bytes);
  checkLimit('the number of frames', directionCount * frameCount, MAX_FRAMES);
  const table = new Cursor(bytes, 'the table of directions', HEADER.size);
  const offsets = Array.from({ length: directionCount }, () => table.u32());
  return offsets.map((offset) => readDirection(new BitStream(bytes.subarray(offset)), frameCount, newImage));
}

function* readDirection(bits: BitStream, frameCount: number, newImage: NewImage): Generator<IndexedImage> {
  bits.skipBytes(4);
  const [hasRaw, hasUnchanged] = [bits.small(1), bits.small(1)];
  const boxes = readBoxes(bits, frameCount);
  const lengths = [hasUnchanged, 1, hasRaw, hasRaw].map((isThere) => (isThere ? bits.unsigned(STREAM_LENGTH_BITS) : 0));
  const usedPixels = new Uint16Array(PALETTE_SIZE);
  for (let index = 0, count = 0; index < PALETTE_SIZE; index++)
    if (bits.small(1)) usedPixels[count++] = index && OPAQUE | index;
  const [unchanged, masks, isRaw, raw] = lengths.map((length) => bits.take(length));
  const streams: Streams = { unchanged, masks, isRaw, raw, codes: bits };

  // All frames are painted on one canvas, on which each keeps the unchanged cells of those before it.
  const canvas = newImage(unionOf(boxes));
  const frames = boxes.map(newImage);
  const cells = new CellDecoder(canvas, streams, usedPixels);
  const colours = frames.map((frame) => cells.readColours(frame));
  if ([unchanged, masks, isRaw, raw].some(({ remaining }) => remaining > 0)) {
    throw damaged('a direction holds more data than its frames use');
  }
  for (const [index, frame] of frames.entries()) {
    cells.paint(frame, colours[index]);
    copyBox(canvas, frame, frame);
    yield frame;
  }
}

function readBoxes(bits: BitStream, frameCount: number): ImageBounds[] {
  const [before, widthBits, heightBits, xBits, yBits, extraBits, after] = Array.from(
    { length: 7 },
    () => FIELD_WIDTHS[bits.small(4)],
  );
  let extraBytes = 0;
  const boxes = Array.from({ length: frameCount }, () => {
    bits.unsigned(before);
    const [width, height, left, y] = [
      bits.unsigned(widthBits),
      bits.unsigned(heightBits),
      bits.signed(xBits),
      bits.signed(yBits),
    ];
    extraBytes += bits.unsigned(extraBits);
    bits.unsigned(after);
    return { left, top: bits.small(1) ? y : y - height + 1, width, height };
  });
  if (extraBytes > 0) bits.skipBytes(extraBytes);
  return boxes;
}
