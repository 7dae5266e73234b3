import { type Bytes, concat, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, invalid, unsupported } from '../../../bytes/errors';
import { type DxtKind, decodeDxt } from '../../../codecs/dxt';
import type { AssetContext, AssetDecoder, Decoded } from '../../../model/asset';
import { baseName, withoutExtension } from '../../../model/paths';
import type { Bitmap, Picture } from '../../../model/shapes/picture';
import {
  checkCanvas,
  decodeLevels,
  type MipLevel,
  makeOpaque,
  mipLevels,
  newBitmap,
  PALETTE_SIZE,
  packPixel,
  paint,
  pixelsOf,
  readPalette,
  stillPicture,
} from '../../common/bitmaps';
import { BGRA, unpackMasked } from '../../common/masks';
import { readPlanes } from '../jpeg/planes';
import { BlpEncoding, type BlpHeader, JPEG_CONTENT, readBlpHeader, readMipTables } from './header';

const DXT_KINDS: Record<number, DxtKind | undefined> = { 0: 'DXT1', 1: 'DXT3', 7: 'DXT5' };

interface LevelReader {
  storage: string;
  read(stored: Bytes, level: MipLevel): Bitmap;
}

export const decodeBlp: AssetDecoder<'picture'> = async (bytes, context) => {
  const { header, cursor } = readBlpHeader(bytes);
  if (hasSignature(bytes, 'BLP0')) return readBeta(header, cursor, context);
  const { offsets, sizes, levels } = readMipTables(header, cursor);

  const { storage, read } = levelReader(header, cursor);
  const { shape, warnings } = decodeLevels(levels, context, (level) => {
    // Stated sizes are wrong in many files (small DXT levels most of all), so each level takes what it needs.
    const end = header.content === JPEG_CONTENT ? offsets[level.index] + sizes[level.index] : undefined;
    return read(bytes.subarray(offsets[level.index], end), level);
  });
  return { shape: { frames: [shape], storage }, warnings };
};

/** The beta of Warcraft III has no mip tables, and each level in a file of its own. Only the largest is read. */
async function readBeta(header: BlpHeader, cursor: Cursor, context: AssetContext): Promise<Decoded<Picture>> {
  const { storage, read } = levelReader(header, cursor);
  const levelPath = `${withoutExtension(context.path)}.b00`;
  const stored = await context.read(levelPath);
  if (!stored) throw invalid(`the pixels of this BLP0 texture are in ${baseName(levelPath)}, which is not at hand`);
  return { shape: stillPicture(read(stored, mipLevels(header.width, header.height, 1)[0]), storage) };
}

/** `cursor` stands after the mip tables. */
function levelReader({ content, encoding, alphaBits, dxtKind }: BlpHeader, cursor: Cursor): LevelReader {
  const withAlpha = (bitmap: Bitmap): Bitmap => (alphaBits === 0 ? makeOpaque(bitmap) : bitmap);
  if (content === JPEG_CONTENT) {
    const sharedStart = cursor.bytes(cursor.u32());
    return { storage: 'JPEG', read: (stored, level) => withAlpha(readJpegLevel(concat([sharedStart, stored]), level)) };
  }
  switch (encoding) {
    case BlpEncoding.palette: {
      const palette = readPalette(cursor.bytes(PALETTE_SIZE * 4), 'bgr', 4);
      // Warcraft III takes any other depth for none.
      const depth = [1, 4, 8].includes(alphaBits) ? alphaBits : 0;
      return {
        storage: depth ? `palette, ${depth}-bit alpha` : 'palette',
        read: (stored, level) => readIndexedLevel(stored, level, palette, depth),
      };
    }
    case BlpEncoding.dxt: {
      const kind = DXT_KINDS[dxtKind];
      if (!kind) throw unsupported(`BLP compression ${dxtKind} is not supported, only DXT1, DXT3 and DXT5`);
      return {
        storage: kind,
        read(stored, { width, height }) {
          const bitmap = { width, height, rgba: decodeDxt(kind, stored, width, height) };
          return kind === 'DXT1' ? withAlpha(bitmap) : bitmap;
        },
      };
    }
    case BlpEncoding.bgra:
      return { storage: '32-bit', read: (stored, { width, height }) => unpackMasked(stored, BGRA, width, height) };
    default:
      throw unsupported(`BLP encoding ${encoding} is not supported, only 1 (palette), 2 (DXT) and 3 (32-bit)`);
  }
}

function readIndexedLevel(stored: Bytes, { width, height }: MipLevel, palette: Int32Array, alphaBits: number): Bitmap {
  const cursor = new Cursor(stored, 'the pixel data');
  const count = width * height;
  const bitmap = paint(cursor.bytes(count), palette, width, height);
  if (alphaBits === 0) return bitmap;
  const alphas = cursor.bytes(Math.ceil((count * alphaBits) / 8));
  const mask = (1 << alphaBits) - 1;
  for (let pixel = 0, bit = 0; pixel < count; pixel++, bit += alphaBits) {
    bitmap.rgba[pixel * 4 + 3] = ((alphas[bit >> 3] >> (bit & 7)) & mask) * (255 / mask);
  }
  return bitmap;
}

/** The planes are plain blue, green, red and alpha. A stream of another size is cropped or padded to the level's. */
function readJpegLevel(stream: Bytes, { width, height }: MipLevel): Bitmap {
  const image = readPlanes(stream);
  const [blue, green, red, alpha] = image.planes;
  if (!red) throw damaged(`the JPEG data should have 3 or 4 components, but has ${image.planes.length}`);
  checkCanvas(width, height, stream.length);
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  for (let y = 0; y < Math.min(height, image.height); y++) {
    for (let x = 0, at = y * image.stride; x < Math.min(width, image.width); x++, at++) {
      pixels[y * width + x] = packPixel(red[at], green[at], blue[at], alpha ? alpha[at] : 255);
    }
  }
  return bitmap;
}
