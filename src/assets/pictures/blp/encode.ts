import { type Bytes, concat, hasSignature, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { unsupported } from '../../../bytes/errors';
import type { PictureEncoder, PictureTarget } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import { PALETTE_SIZE } from '../../common/bitmaps';
import { exactColours, indicesIn, nearestColours } from '../../common/indexing';
import { alphaKindOf, keptLevelCount, mipChain, packBgr, packBgrPalette } from '../../common/picture-writing';
import { choose } from '../../common/settings';
import { BLP1, BLP2, BlpEncoding, MIP_SLOTS, readBlpHeader, readMipTables } from './header';

const NOT_JPEG = 1;
/** Warcraft III's own textures have these, by whether they carry alpha. */
const PictureKind = { withAlpha: 4, opaque: 5 } as const;
const isPowerOfTwo = (side: number): boolean => (side & (side - 1)) === 0;

/** With a palette where the colours fit. More colours take 32 bits in BLP2, and are reduced in BLP1, which has no such form. */
export const encodeBlp: PictureEncoder = async (bitmap, target) => {
  const { isVersion2, levelCount } = target.replaced ? varietyOf(target.replaced) : newVariety(target);
  const { width, height, rgba } = bitmap;
  const levels = mipChain(bitmap, target, levelCount).slice(0, MIP_SLOTS);
  const alphaBits = alphaKindOf(bitmap) === 'none' ? 0 : 8;
  const exact = exactColours(rgba)?.colours;
  const colours = exact ?? (isVersion2 ? undefined : nearestColours(rgba).colours);
  const stored = levels.map((level) => (colours ? indexedLevel(level, colours, alphaBits) : packBgr(level, 32)));

  const fields = { content: NOT_JPEG, width, height, alphaBits, hasMips: Number(levels.length > 1) };
  const header = isVersion2
    ? BLP2.write({ ...fields, signature: utf8('BLP2'), encoding: colours ? BlpEncoding.palette : BlpEncoding.bgra })
    : BLP1.write({
        ...fields,
        signature: utf8('BLP1'),
        pictureKind: alphaBits ? PictureKind.withAlpha : PictureKind.opaque,
      });
  const [offsets, sizes] = [new ByteBuilder(), new ByteBuilder()];
  for (let slot = 0, offset = header.length + (MIP_SLOTS * 2 + PALETTE_SIZE) * 4; slot < MIP_SLOTS; slot++) {
    const size = stored[slot]?.length ?? 0;
    offsets.u32(size > 0 ? offset : 0);
    sizes.u32(size);
    offset += size;
  }

  const warnings: string[] = [];
  if (colours && !exact) warnings.push(`BLP1 holds ${PALETTE_SIZE} colours, so the picture's were reduced to as many`);
  if (isVersion2 && !(isPowerOfTwo(width) && isPowerOfTwo(height))) {
    warnings.push(`World of Warcraft wants sides that are powers of two, and the picture is ${width} x ${height}`);
  }
  return {
    bytes: concat([header, offsets.finish(), sizes.finish(), packBgrPalette(colours ?? []), ...stored]),
    warnings,
  };
};

interface Variety {
  isVersion2: boolean;
  levelCount: number;
}

function newVariety(target: PictureTarget): Variety {
  const usual = target.game === 'world-of-warcraft' ? '2' : '1';
  const { value } = choose(target, 'version', 'Version', { 1: 'Warcraft III', 2: 'World of Warcraft' }, usual);
  return { isVersion2: value === '2', levelCount: Infinity };
}

function varietyOf(old: Bytes): Variety {
  if (hasSignature(old, 'BLP0')) throw unsupported('a BLP0 keeps its pixels in other files, and cannot be written');
  const { header, cursor } = readBlpHeader(old);
  return { isVersion2: hasSignature(old, 'BLP2'), levelCount: keptLevelCount(readMipTables(header, cursor).levels) };
}

function indexedLevel({ rgba }: Bitmap, colours: readonly number[][], alphaBits: number): Bytes {
  return concat([indicesIn(rgba, colours), rgba.filter((_, at) => alphaBits > 0 && at % 4 === 3)]);
}
