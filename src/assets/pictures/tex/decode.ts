import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import type { AssetDecoder } from '../../../model/asset';
import type { Picture } from '../../../model/shapes/picture';
import { decodeLevels, PixelBudget } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { DDS_HEADER, readSurface } from '../dds/surface';

const SIGNATURE_AND_VERSION = 4;
const FRAME_LENGTH_SIZE = 4;

/** The cursor stands at the first frame's length. */
export function readTexHeader(bytes: Bytes): { cursor: Cursor; framesPerSecond: number } {
  expectSignature(bytes, 'a TEX texture', 'TEX');
  const cursor = new Cursor(bytes, 'the texture', SIGNATURE_AND_VERSION);
  const framesPerSecond = cursor.u32();
  // Titan Quest's version 2 has a byte here that Grim Dawn's version 2 lacks.
  if (hasSignature(bytes, 'DDS', cursor.position + FRAME_LENGTH_SIZE + 1)) cursor.skip(1);
  return { cursor, framesPerSecond };
}

export const decodeTex: AssetDecoder<'picture'> = async (bytes, context) => {
  const { cursor, framesPerSecond } = readTexHeader(bytes);

  const picture: Picture = { frames: [], storage: '' };
  const warnings: string[] = [];
  const budget = new PixelBudget();
  do {
    const { storage, levels, decode } = readSurface(cursor.bytes(cursor.u32()));
    budget.spend(levels[0].width, levels[0].height);
    const frame = decodeLevels(levels, context, (level) => decode(level, 0));
    picture.frames.push(frame.shape);
    picture.storage = storage;
    warnings.push(...frame.warnings);
  } while (cursor.remaining > DDS_HEADER.size && !context.thumbnailSize);

  if (framesPerSecond > 0 && picture.frames.length > 1) {
    picture.durations = picture.frames.map(() => 1000 / framesPerSecond);
  }
  return { shape: picture, warnings };
};
