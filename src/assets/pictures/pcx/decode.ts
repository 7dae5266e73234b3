import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import type { Decoded } from '../../../model/asset';
import type { Bitmap, Picture } from '../../../model/shapes/picture';
import {
  checkDimensions,
  newBitmap,
  PALETTE_SIZE,
  packPixel,
  paint,
  pixelsOf,
  readPalette,
  stillPicture,
} from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';

const HEADER = new Layout('the PCX header', {
  kind: 3,
  bits: 'u8',
  left: 'u16',
  top: 'u16',
  right: 'u16',
  bottom: 'u16',
  resolutionAndSmallPalette: 53,
  planes: 'u8',
  rowLength: 'u16',
  unused: 60,
});
const RUN_MARK = 0xc0;
const LONGEST_RUN = 63;
const PALETTE_MARK = 0x0c;

export function decodePcx(bytes: Bytes): Decoded<Picture> {
  expectSignature(bytes, 'a PCX picture', '\x0a');
  const { bits, left, top, right, bottom, planes, rowLength } = HEADER.read(bytes);
  if (bits !== 8 || ![1, 3, 4].includes(planes)) {
    throw unsupported(`PCX with ${planes} planes of ${bits} bits is not supported, only 256 colours and true colour`);
  }
  const [width, height] = [right - left + 1, bottom - top + 1];
  checkDimensions(width, height);
  if (rowLength < width) throw damaged(`rows of ${rowLength} bytes cannot hold ${width} pixels`);
  checkDimensions(rowLength, height);
  const rows = expandRuns(new Cursor(bytes, 'the pixel data', HEADER.size), rowLength * planes * height);
  if (planes > 1)
    return { shape: stillPicture(joinPlanes(rows, planes, rowLength, width, height), `${planes * 8}-bit`) };

  const entries = bytes.subarray(-PALETTE_SIZE * 3);
  if (bytes[bytes.length - entries.length - 1] !== PALETTE_MARK) {
    throw damaged('a PCX picture of 256 colours ends with its palette, but this one has none');
  }
  return { shape: stillPicture(paint(rows, readPalette(entries, 'rgb', 3), width, height, rowLength), 'palette') };
}

function expandRuns(cursor: Cursor, length: number): Uint8Array {
  cursor.expectRoomFor(length, 2 / LONGEST_RUN, 'samples');
  const rows = new Uint8Array(length);
  for (let at = 0; at < length;) {
    const byte = cursor.u8();
    if (byte < RUN_MARK) {
      rows[at++] = byte;
    } else {
      rows.fill(cursor.u8(), at, at + byte - RUN_MARK);
      at += byte - RUN_MARK;
    }
  }
  return rows;
}

/** Each row is a run of red, of green, of blue and perhaps of alpha. */
function joinPlanes(rows: Uint8Array, planes: number, rowLength: number, width: number, height: number): Bitmap {
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * planes * rowLength; x < width; x++, at++) {
      const alpha = planes === 4 ? rows[at + 3 * rowLength] : 255;
      pixels[y * width + x] = packPixel(rows[at], rows[at + rowLength], rows[at + 2 * rowLength], alpha);
    }
  }
  return bitmap;
}
