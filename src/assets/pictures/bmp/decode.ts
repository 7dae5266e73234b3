import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { LIMITS } from '../../../bytes/limits';
import { hasZlibHeader, inflateUnsized } from '../../../codecs/zlib';
import type { AssetDecoder } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import {
  checkCanvas,
  checkDimensions,
  flipRows,
  packedValue,
  paint,
  pixelsOf,
  readPalette,
  stillPicture,
} from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { isMagenta } from '../../common/magenta';
import { BGR, unpackMasked } from '../../common/masks';
import { choose } from '../../common/settings';

export const BMP_FILE = new Layout('the BMP header', {
  signature: 2,
  fileSize: 'u32',
  unused: 4,
  pixelOffset: 'u32',
  infoSize: 'u32',
});
const OLD_INFO = new Layout('the BMP header', { width: 'u16', height: 'u16', planes: 'u16', bits: 'u16' });
export const BMP_INFO = new Layout('the BMP header', {
  width: 'u32',
  height: 'u32',
  planes: 'u16',
  bits: 'u16',
  compression: 'u32',
  dataSize: 'u32',
  unused: 16,
});
const INFO_START = 14;
const OLD_INFO_SIZE = 12;
const INFO_SIZE_WITH_ALPHA = 56;
const Compression = { none: 0, runs8: 1, runs4: 2, masks: 3 } as const;
const Escape = { endOfRow: 0, end: 1, move: 2 } as const;
const MASKS_555 = [0x7c00, 0x3e0, 0x1f, 0];

export const decodeBmp: AssetDecoder<'picture'> = async (bytes, context) => {
  // Ragnarok's guild emblems (.ebm) are deflated.
  const isEmblem = hasZlibHeader(bytes);
  const { bitmap, bits } = readBmp(bytes);
  const usual = isEmblem || context.game === 'ragnarok' ? 'transparent' : 'shown';
  const key = choose(context, 'magenta', 'Magenta', { transparent: 'Transparent', shown: 'Shown' }, usual);
  const pixels = pixelsOf(bitmap);
  let hasMagenta = false;
  for (let at = 0; at < pixels.length; at++) {
    if (!isMagenta(pixels[at])) continue;
    hasMagenta = true;
    if (key.value === 'transparent') pixels[at] = 0;
  }
  return { shape: stillPicture(bitmap, `${bits}-bit`), settings: hasMagenta ? [key] : [] };
};

export function readBmp(stored: Bytes): { bitmap: Bitmap; bits: number } {
  const bytes = hasZlibHeader(stored) ? inflateUnsized(stored, LIMITS.assetBytes) : stored;
  expectSignature(bytes, 'a BMP picture', 'BM');
  const { pixelOffset, infoSize } = BMP_FILE.read(bytes);
  const old = infoSize === OLD_INFO_SIZE;
  const info = old ? { ...OLD_INFO.read(bytes, BMP_FILE.size), compression: 0 } : BMP_INFO.read(bytes, BMP_FILE.size);
  const { width, bits, compression } = info;
  const signedHeight = info.height | 0;
  const height = Math.abs(signedHeight);
  checkDimensions(width, height);
  if (compression > Compression.masks) throw unsupported(`BMP compression ${compression} is not supported`);
  if (![1, 2, 4, 8, 16, 24, 32].includes(bits)) throw unsupported(`BMP pixels of ${bits} bits are not supported`);

  const data = bytes.subarray(pixelOffset);
  const stride = Math.ceil((width * bits) / 32) * 4;
  let bitmap: Bitmap;
  if (bits > 8) {
    const stated = new Cursor(bytes, 'the BMP header', BMP_FILE.size + BMP_INFO.size);
    let masks = bits === 16 ? MASKS_555 : BGR.masks;
    if (compression === Compression.masks) {
      masks = [stated.u32(), stated.u32(), stated.u32(), infoSize >= INFO_SIZE_WITH_ALPHA ? stated.u32() : 0];
    }
    bitmap = unpackMasked(data, { bits, masks }, width, height, stride);
  } else {
    const palette = readPalette(bytes.subarray(INFO_START + infoSize, pixelOffset), 'bgr', old ? 3 : 4);
    const cursor = new Cursor(data, 'the pixel data');
    const indices =
      compression === Compression.runs8 || compression === Compression.runs4
        ? expandRuns(cursor, bits, width, height)
        : unpackRows(cursor, bits, width, height, stride);
    bitmap = paint(indices, palette, width, height);
  }
  return { bitmap: signedHeight > 0 ? flipRows(bitmap) : bitmap, bits };
}

function unpackRows(cursor: Cursor, bits: number, width: number, height: number, stride: number): Uint8Array {
  const rows = cursor.bytes(stride * (height - 1) + Math.ceil((width * bits) / 8));
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) indices[y * width + x] = packedValue(rows, y * stride, x, bits);
  }
  return indices;
}

function expandRuns(cursor: Cursor, bits: number, width: number, height: number): Uint8Array {
  checkCanvas(width, height, cursor.remaining);
  const indices = new Uint8Array(width * height);
  let x = 0;
  let y = 0;
  const put = (count: number, values: Uint8Array): void => {
    const period = (values.length * 8) / bits;
    for (let index = 0; index < count && x < width; index++) {
      indices[y * width + x++] = packedValue(values, 0, index % period, bits);
    }
  };
  while (y < height) {
    const count = cursor.u8();
    const operand = cursor.bytes(1);
    if (count > 0) put(count, operand);
    else if (operand[0] === Escape.end) break;
    else if (operand[0] === Escape.endOfRow) [x, y] = [0, y + 1];
    else if (operand[0] === Escape.move) [x, y] = [x + cursor.u8(), y + cursor.u8()];
    else put(operand[0], cursor.bytes(Math.ceil((operand[0] * bits) / 16) * 2));
  }
  return indices;
}
