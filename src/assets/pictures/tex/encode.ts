import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { unsupported } from '../../../bytes/errors';
import type { PictureEncoder, PictureTarget } from '../../../model/asset';
import { alphaKindOf, keptLevelCount, mipChain, packBgr } from '../../common/picture-writing';
import { choose } from '../../common/settings';
import { DDS_HEADER, readSurface } from '../dds/surface';
import { readTexHeader } from './decode';

/** The values that the games' Asset Manager writes. */
const DDS_FIELDS = { signature: utf8('DDSR'), headerSize: 124, flags: 0x1007, formatSize: 32, formatFlags: 0x40 };

interface Variety {
  /** All that comes before the first frame. */
  header: Bytes;
  levelCount: number;
  has32Bits: boolean;
  warnings: string[];
}

/** Uncompressed, since DXT would change pixels. */
export const encodeTex: PictureEncoder = async (bitmap, target) => {
  const { header, levelCount, has32Bits, warnings } = target.replaced ? varietyOf(target.replaced) : newVariety(target);
  const levels = mipChain(bitmap, target, levelCount);
  const bits = has32Bits || alphaKindOf(bitmap) !== 'none' ? 32 : 24;
  const { width, height } = bitmap;
  const frame = concat([
    DDS_HEADER.write({ ...DDS_FIELDS, width, height, mipCount: levels.length, bits }),
    ...levels.toReversed().map((level) => packBgr(level, bits)),
  ]);
  return { bytes: new ByteBuilder().bytes(header).u32(frame.length).bytes(frame).finish(), warnings };
};

function newVariety(target: PictureTarget): Variety {
  const usual = target.game === 'titan-quest' ? '1' : '2';
  const version = choose(target, 'version', 'Version', { 1: 'Titan Quest', 2: 'Grim Dawn' }, usual).value;
  const header = new ByteBuilder().bytes(utf8('TEX')).u8(Number(version)).u32(0).finish();
  return { header, levelCount: 1, has32Bits: target.hasAlphaChannel === true, warnings: [] };
}

function varietyOf(old: Bytes): Variety {
  const { cursor } = readTexHeader(old);
  const header = old.subarray(0, cursor.position);
  const { levels, storage, faceCount } = readSurface(cursor.bytes(cursor.u32()));
  if (faceCount > 1) throw unsupported('a cube map has six faces, and cannot be made of one picture');
  const warnings = cursor.remaining > DDS_HEADER.size ? ['it had several frames, and now has one'] : [];
  return { header, levelCount: keptLevelCount(levels), has32Bits: storage !== '24-bit', warnings };
}
