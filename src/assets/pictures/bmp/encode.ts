import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { deflate } from '../../../codecs/zlib';
import type { PictureEncoder } from '../../../model/asset';
import { extensionOf } from '../../../model/paths';
import type { Bitmap } from '../../../model/shapes/picture';
import { PALETTE_SIZE } from '../../common/bitmaps';
import { exactColours, LEAST_VISIBLE_ALPHA } from '../../common/indexing';
import { alphaKindOf, packBgr, packBgrPalette } from '../../common/picture-writing';
import { BMP_FILE, BMP_INFO, readBmp } from './decode';

const MAGENTA = [255, 0, 255];
const INFO_SIZE = 40;

/** 8 bits where the colours fit and the replaced file had no more, and else 24. Transparent pixels become magenta. */
export const encodeBmp: PictureEncoder = async (bitmap, { path, game, replaced }) => {
  const { width, height } = bitmap;
  const alphaKind = alphaKindOf(bitmap);
  const hadPalette = replaced && readBmp(replaced).bits <= 8;
  const indexed =
    hadPalette === false ? undefined : exactColours(bitmap.rgba, alphaKind === 'none' ? undefined : MAGENTA);
  const bits = indexed ? 8 : 24;
  const stride = Math.ceil((width * bits) / 32) * 4;
  const data = indexed
    ? packIndices(indexed.indices, width, stride)
    : packBgr(withMagenta(bitmap), 24, { stride, isBottomUp: true });
  const info = [
    BMP_INFO.write({ width, height, planes: 1, bits, dataSize: data.length }),
    ...(indexed ? [packBgrPalette(indexed.colours)] : []),
  ];
  const pixelOffset = BMP_FILE.size + concat(info).length;
  const head = BMP_FILE.write({
    signature: utf8('BM'),
    fileSize: pixelOffset + data.length,
    pixelOffset,
    infoSize: INFO_SIZE,
  });
  const bytes = concat([head, ...info, data]);

  const warnings: string[] = [];
  if (hadPalette && !indexed)
    warnings.push(`it has more than ${PALETTE_SIZE} colours, so it now takes 24 bits and not 8`);
  if (alphaKind === 'graded')
    warnings.push('a BMP has no partial transparency, so each pixel is now opaque or magenta. A TGA keeps it');
  else if (alphaKind === 'binary' && game && game !== 'ragnarok')
    warnings.push('a BMP has no transparency, so transparent pixels are now magenta');
  return { bytes: extensionOf(path) === 'ebm' ? deflate(bytes) : bytes, warnings };
};

function withMagenta(bitmap: Bitmap): Bitmap {
  const rgba = bitmap.rgba.slice();
  for (let at = 0; at < rgba.length; at += 4) if (rgba[at + 3] < LEAST_VISIBLE_ALPHA) rgba.set(MAGENTA, at);
  return { ...bitmap, rgba };
}

/** Bottom row first. */
function packIndices(indices: Uint8Array, width: number, stride: number): Bytes {
  const height = indices.length / width;
  const rows = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) rows.set(indices.subarray(y * width, (y + 1) * width), (height - 1 - y) * stride);
  return rows;
}
