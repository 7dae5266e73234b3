// TGA is a plain or run-length coded picture without a signature. Specified in Truevision's TGA File Format
// Specification 2.0.

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { isPlausible, leastSize, TGA_HEADER } from './header';

export const tga: AssetFormat = {
  id: 'tga',
  label: 'TGA picture',
  extensions: ['tga'],
  probe({ head, size }) {
    if (head.length < TGA_HEADER.size) return Bid.none;
    const header = TGA_HEADER.read(head);
    return isPlausible(header) && leastSize(header) <= size ? Bid.likely : Bid.none;
  },
  decoders: { picture: async (bytes) => (await import('./decode')).decodeTga(bytes) },
  encode: async (bitmap, target) => (await import('./encode')).encodeTga(bitmap, target),
};
