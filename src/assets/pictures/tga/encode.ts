import { concat } from '../../../bytes/arrays';
import { checkLimit } from '../../../bytes/limits';
import type { PictureEncoder } from '../../../model/asset';
import { alphaKindOf, packBgr } from '../../common/picture-writing';
import { TGA_HEADER } from './header';

const TRUE_COLOUR = 2;
const ALPHA_BITS = 8;
const MAX_SIDE = 0xffff;

/** Plain true colour with the bottom row first, as all the games read it. It stays at 24 bits only where it was, and needs no alpha. */
export const encodeTga: PictureEncoder = async (bitmap, { replaced }) => {
  const { width, height } = bitmap;
  checkLimit("a TGA's longer side", Math.max(width, height), MAX_SIDE);
  const bits = replaced && TGA_HEADER.read(replaced).bits === 24 && alphaKindOf(bitmap) === 'none' ? 24 : 32;
  const header = TGA_HEADER.write({ type: TRUE_COLOUR, width, height, bits, descriptor: bits === 32 ? ALPHA_BITS : 0 });
  return { bytes: concat([header, packBgr(bitmap, bits, { isBottomUp: true })]), warnings: [] };
};
