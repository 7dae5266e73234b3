import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { Layout } from '../../../bytes/layout';
import { type MipLevel, mipLevels } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';

export const BLP1 = new Layout('the BLP header', {
  signature: 4,
  content: 'u32',
  alphaBits: 'u32',
  width: 'u32',
  height: 'u32',
  pictureKind: 'u32',
  hasMips: 'u32',
});
export const BLP2 = new Layout('the BLP header', {
  signature: 4,
  content: 'u32',
  encoding: 'u8',
  alphaBits: 'u8',
  dxtKind: 'u8',
  hasMips: 'u8',
  width: 'u32',
  height: 'u32',
});
export const MIP_SLOTS = 16;
export const JPEG_CONTENT = 0;
export const BlpEncoding = { palette: 1, dxt: 2, bgra: 3 } as const;

export type BlpHeader = Omit<ReturnType<typeof BLP2.read>, 'signature'>;

/** Either version's header in the terms of version 2, and a cursor that stands after it. */
export function readBlpHeader(bytes: Bytes): { header: BlpHeader; cursor: Cursor } {
  expectSignature(bytes, 'a BLP texture', 'BLP1', 'BLP2', 'BLP0');
  const isOld = !hasSignature(bytes, 'BLP2');
  const header: BlpHeader = isOld
    ? { ...BLP1.read(bytes), encoding: BlpEncoding.palette, dxtKind: 0 }
    : BLP2.read(bytes);
  const cursor = new Cursor(bytes, 'the BLP header', isOld ? BLP1.size : BLP2.size);
  return { header, cursor };
}

export function readMipTables(
  header: BlpHeader,
  cursor: Cursor,
): { offsets: number[]; sizes: number[]; levels: MipLevel[] } {
  const offsets = Array.from({ length: MIP_SLOTS }, () => cursor.u32());
  const sizes = Array.from({ length: MIP_SLOTS }, () => cursor.u32());
  const levels = mipLevels(header.width, header.height, header.hasMips ? [...sizes, 0].indexOf(0) : 1);
  return { offsets, sizes, levels };
}
