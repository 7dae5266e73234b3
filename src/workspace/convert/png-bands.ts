// Writes a PNG in bands of rows that are packed apart, so that a picture is never copied whole and threads can share it.
// The format is specified at https://www.w3.org/TR/png-3/

import { type Bytes, concat, utf8, viewOf } from '../../bytes/arrays';
import { joinAdler32, loadChecksums } from '../../codecs/checksums';
import { DEFLATE_PART_SIZE, LAST_BLOCK, PAKO_DEFLATER, ZLIB_HEADER } from '../../codecs/deflate';
import type { Bitmap, Size } from '../../model/shapes/picture';
import type { Host } from '../host';
import { bandsOf } from './sheet';

const SIGNATURE = Uint8Array.of(0x89, ...utf8('PNG\r\n\x1a\n'));
const [BIT_DEPTH, RGBA] = [8, 6];
/** On the games' pictures the usual level 6 takes four times as long to save a tenth, and row filters make them larger. */
const LEVEL = 2;

export interface PackedBand {
  /** A whole IDAT chunk. */
  chunk: Bytes;
  /** Of the bytes before packing. */
  adler: number;
  length: number;
}

async function chunkOf(type: string, ...data: Uint8Array[]): Promise<Bytes> {
  const chunk = concat([new Uint8Array(4), utf8(type), ...data, new Uint8Array(4)]);
  viewOf(chunk).setUint32(0, chunk.length - 12);
  viewOf(chunk).setUint32(chunk.length - 4, (await loadChecksums()).crc32(chunk.subarray(4, -4)));
  return chunk;
}

/** Holds a band's rows while they are packed, since a buffer for each would add up to a copy of the picture. */
let scratch = new Uint8Array();

export async function packBand({ width, height, rgba }: Bitmap, host?: Host): Promise<PackedBand> {
  const deflater = (await host?.loadDeflater?.()) ?? PAKO_DEFLATER;
  const { adler32 } = await loadChecksums();
  const length = height * (1 + width * 4);
  if (scratch.length < length) scratch = new Uint8Array(length);
  // Each row starts with its filter, which is 0 for none.
  const rows = scratch.subarray(0, length).fill(0);
  for (let y = 0; y < height; y++) rows.set(rgba.subarray(y * width * 4, (y + 1) * width * 4), y * (1 + width * 4) + 1);
  const adler = adler32(rows);
  const parts = Array.from({ length: Math.ceil(length / DEFLATE_PART_SIZE) }, (_, part) =>
    deflater.part(rows.subarray(part * DEFLATE_PART_SIZE, (part + 1) * DEFLATE_PART_SIZE), LEVEL),
  );
  return { chunk: await chunkOf('IDAT', ...parts), adler, length };
}

/** What stands before the chunks of the bands, and what after them. */
export async function pngEnds(
  { width, height }: Size,
  bands: readonly Omit<PackedBand, 'chunk'>[],
): Promise<[Bytes, Bytes]> {
  const [header, sum] = [Uint8Array.of(...new Uint8Array(8), BIT_DEPTH, RGBA, 0, 0, 0), new Uint8Array(4)];
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  viewOf(sum).setUint32(
    0,
    bands.reduce((joined, { adler, length }) => joinAdler32(joined, adler, length), 1),
  );
  return [
    concat([SIGNATURE, await chunkOf('IHDR', header), await chunkOf('IDAT', ZLIB_HEADER)]),
    concat([await chunkOf('IDAT', LAST_BLOCK, sum), await chunkOf('IEND')]),
  ];
}

export async function writePng(bitmap: Bitmap, host?: Host): Promise<Bytes> {
  const bands: PackedBand[] = [];
  for (const band of bandsOf(bitmap, DEFLATE_PART_SIZE)) bands.push(await packBand(band, host));
  const [start, end] = await pngEnds(bitmap, bands);
  return concat([start, ...bands.map(({ chunk }) => chunk), end]);
}
