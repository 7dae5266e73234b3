import type { Bytes } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { invalid } from '../../../bytes/errors';
import type { AssetContext, Encoded, PictureTarget } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import { PALETTE_SIZE, pixelsOf } from '../../common/bitmaps';
import { LEAST_VISIBLE_ALPHA } from '../../common/indexing';
import { alphaKindOf } from '../../common/picture-writing';
import { diablo2Palette } from '../indexed/diablo-2';
import { type IndexedImage, imageMaker, OPAQUE } from '../indexed/images';
import { cutIntoPieces, joinPieces } from './pieces';
import { END_OF_ROW, FRAME, HEADER, readDc6 } from './read';

const LONGEST_RUN = 0x7f;
const FILLER = Uint8Array.of(0xee, 0xee, 0xee, 0xee);
/** These indexes have other colours in each act, so they are used only for pixels that have exactly their colour. */
const isScenery = (index: number): boolean => index >= 225 && index <= 254;

/** Replaces the frame that the setting `frame` names, counted from 0. The other frames keep their pixels and places. */
export async function encodeDc6(
  bitmap: Bitmap,
  { path, settings, replaced }: PictureTarget,
  context: AssetContext,
): Promise<Encoded> {
  const { colours, missing } = await diablo2Palette({ ...context, path, settings, omitsSettings: true });
  if (missing) {
    throw invalid(
      `a DC6 needs the game's palette ${missing.path}, which is in ${missing.archive}. Open that too, or name a file with the setting "palette"`,
    );
  }
  const directions = replaced ? readDc6(replaced).map((frames) => [...frames]) : [[]];
  const joined =
    replaced && directions.length === 1 ? joinPieces(directions[0], imageMaker(replaced.length)) : undefined;
  const frames = joined ?? directions.flat();
  if (settings.frame === undefined && frames.length > 1) {
    throw invalid(`it has ${frames.length} frames. Show the one to replace, and choose "Replace frame"`);
  }
  const frame = Number(settings.frame ?? 0);
  if (frame !== 0 && !frames[frame]) throw invalid(`it has no frame ${settings.frame}`);

  const warnings: string[] = [];
  const { width, height } = bitmap;
  const old: IndexedImage | undefined = frames[frame];
  // A frame is placed by its bottom left corner.
  const place = old && !joined ? { left: old.left, top: old.top + old.height - height } : { left: 0, top: -height };
  frames[frame] = { ...place, width, height, pixels: toIndexes(bitmap, colours, warnings) };
  if (alphaKindOf(bitmap) === 'graded')
    warnings.push('a DC6 has no partial transparency, so each pixel is now opaque or transparent');
  const stored = joined || frames.length === 1 ? frames.flatMap(cutIntoPieces) : frames;
  return { bytes: writeDc6(stored, Math.max(1, directions.length)), warnings };
}

function toIndexes(bitmap: Bitmap, colours: Int32Array, warnings: string[]): Uint16Array {
  const known = new Map<number, number>();
  let isExact = true;
  function nearest(colour: number): number {
    let [best, least] = [0, Infinity];
    // Index 0 comes last, because some tools read it as transparent.
    for (let step = 1; step <= PALETTE_SIZE; step++) {
      const index = step % PALETTE_SIZE;
      let distance = 0;
      for (let shift = 0; shift < 24; shift += 8)
        distance += (((colour >> shift) & 0xff) - ((colours[index] >> shift) & 0xff)) ** 2;
      if (distance < least && (distance === 0 || !isScenery(index))) [best, least] = [index, distance];
    }
    isExact &&= least === 0;
    known.set(colour, best);
    return best;
  }
  const pixels = Uint16Array.from(pixelsOf({ ...bitmap, rgba: bitmap.rgba.slice() }), (pixel) =>
    pixel >>> 24 < LEAST_VISIBLE_ALPHA ? 0 : OPAQUE | (known.get(pixel) ?? nearest(pixel)),
  );
  if (!isExact) warnings.push("colours that the game's palette lacks became the nearest that it has");
  return pixels;
}

function writeDc6(frames: readonly IndexedImage[], directionCount: number): Bytes {
  const frameCount = frames.length / directionCount;
  const file = new ByteBuilder().bytes(
    HEADER.write({ version: 6, flags: 1, filler: FILLER, directionCount, frameCount }),
  );
  const start = HEADER.size + 4 * frames.length;
  const body = new ByteBuilder();
  for (const frame of frames) {
    const { left: x, top, width, height } = frame;
    const rows = packRows(frame);
    file.u32(start + body.length);
    const nextOffset = start + body.length + FRAME.size + rows.length + 3;
    body
      .bytes(FRAME.write({ width, height, x, y: top + height, nextOffset, length: rows.length }))
      .bytes(rows)
      .bytes(FILLER.subarray(1));
  }
  return file.bytes(body.finish()).finish();
}

function packRows({ width, height, pixels }: IndexedImage): Bytes {
  const codes = new ByteBuilder();
  for (let y = height - 1; y >= 0; y--) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    for (let at = 0, end = row.findLastIndex(Boolean) + 1; at < end;) {
      const start = at;
      while (at < end && at - start < LONGEST_RUN && !row[at] === !row[start]) at++;
      if (row[start]) codes.u8(at - start).bytes(row.subarray(start, at));
      else codes.u8(END_OF_ROW + at - start);
    }
    codes.u8(END_OF_ROW);
  }
  return codes.finish();
}
