import { type DecodedPng, decode } from 'fast-png';
import { type Bytes, concat, hasSignature, viewOf } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { free } from '../../../bytes/free';
import { LIMITS, MiB } from '../../../bytes/limits';
import { inflateUnsized } from '../../../codecs/zlib';
import type { Decoded } from '../../../model/asset';
import type { Bitmap, Picture } from '../../../model/shapes/picture';
import { checkDimensions, newBitmap, packedValue, packPixel, pixelsOf, stillPicture } from '../../common/bitmaps';
import { byLibrary, expectSignature } from '../../common/checks';
import { unfilter } from './filters';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
/** A chunk is its length, its type, its data and a checksum. */
const TYPE_OFFSET = 4;
const DATA_OFFSET = 8;
const CHECKSUM_SIZE = 4;
const HeaderOffset = { width: 0, height: 4, depth: 8, colourType: 9, interlace: 12 } as const;
const CHANNELS_BY_COLOUR_TYPE: Record<number, number | undefined> = { 2: 3, 4: 2, 6: 4 };

export async function decodePng(bytes: Bytes): Promise<Decoded<Picture>> {
  expectSignature(bytes, 'a PNG picture', SIGNATURE);
  const png = await byLibrary('the PNG picture', () => readPng(bytes));
  const storage = png.palette && png.channels === 1 ? 'palette' : `${png.depth * png.channels}-bit`;
  return { shape: { ...stillPicture(toBitmap(png), storage), hasAlphaChannel: png.channels % 2 === 0 } };
}

type Samples = Omit<DecodedPng, 'text'>;

/** The library checks no size and inflates without a limit, so it gets only the chunks that make the picture, once checked. */
function readPng(bytes: Bytes): Samples {
  const cursor = new Cursor(bytes, 'the PNG picture', SIGNATURE.length);
  const chunks: Bytes[] = [];
  const ofType = (type: string): Bytes[] => chunks.filter((chunk) => hasSignature(chunk, type, TYPE_OFFSET));
  const dataOf = (chunk: Bytes): Bytes => chunk.subarray(DATA_OFFSET, -CHECKSUM_SIZE);
  for (let ended = false; !ended;) {
    const start = cursor.skip(DATA_OFFSET);
    cursor.skip(viewOf(bytes).getUint32(start) + CHECKSUM_SIZE);
    chunks.push(bytes.subarray(start, cursor.position));
    ended = hasSignature(bytes, 'IEND', start + TYPE_OFFSET);
  }
  const [headerChunk] = ofType('IHDR');
  if (!headerChunk) throw damaged('the PNG picture has no header chunk');
  const header = viewOf(dataOf(headerChunk));
  const [width, height] = [header.getUint32(HeaderOffset.width), header.getUint32(HeaderOffset.height)];
  checkDimensions(width, height);
  const depth = header.getUint8(HeaderOffset.depth);
  if (depth < 8 && header.getUint8(HeaderOffset.interlace)) {
    throw unsupported(`interlaced PNG with ${depth} bits a pixel is not supported`);
  }
  const channels = CHANNELS_BY_COLOUR_TYPE[header.getUint8(HeaderOffset.colourType)] ?? 1;
  const needed = height * (1 + Math.ceil((width * channels * depth) / 8));
  const stream = concat(ofType('IDAT').map(dataOf));
  // Interlacing adds less than a byte a row in each of its seven passes.
  const held = inflateUnsized(stream, Math.min(needed + height * 7, LIMITS.pieceBytes));
  if (stream.length > MiB) free(stream);
  if (held.length < needed)
    throw damaged(`${width} x ${height} pixels take ${needed} bytes, but there are ${held.length}`);
  // The library would hold three more copies of the samples. Plain colour, the kind of large pictures, needs none.
  if (depth === 8 && channels >= 3 && !header.getUint8(HeaderOffset.interlace) && ofType('tRNS').length === 0) {
    return { width, height, depth, channels, data: unfilter(held, width, height, channels) };
  }
  const rest = ['PLTE', 'tRNS', 'IDAT', 'IEND'].flatMap(ofType);
  return decode(concat([bytes.subarray(0, SIGNATURE.length), headerChunk, ...rest]));
}

function toBitmap({ width, height, data, depth, channels, palette, transparency }: Samples): Bitmap {
  if (depth === 8 && channels === 4) return { width, height, rgba: data as Bytes };
  const bitmap = newBitmap(width, height);
  const pixels = pixelsOf(bitmap);
  const rowLength = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  const widen = (sample: number): number => Math.round((sample * 255) / (2 ** depth - 1));
  const colours = channels === 1 && palette?.map(([red, green, blue, alpha]) => packPixel(red, green, blue, alpha));
  const grey = channels < 3;
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * rowLength; x < width; x++, at += channels) {
      const red = depth < 8 ? packedValue(data as Bytes, y * rowLength, x, depth) : data[at];
      const green = grey ? red : data[at + 1];
      const blue = grey ? red : data[at + 2];
      const keyed = transparency?.[0] === red && (grey || (transparency[1] === green && transparency[2] === blue));
      const alpha = channels % 2 === 0 ? widen(data[at + channels - 1]) : keyed ? 0 : 255;
      pixels[y * width + x] = colours ? colours[red] : packPixel(widen(red), widen(green), widen(blue), alpha);
    }
  }
  return bitmap;
}
