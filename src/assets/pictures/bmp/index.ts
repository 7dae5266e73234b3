// BMP is the bitmap of Windows; Ragnarok's .ebm is one, deflated. Specified at
// https://learn.microsoft.com/windows/win32/gdi/bitmap-storage

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

/** The size of the info header follows: a small number, which no text has there. */
const INFO_SIZE_UPPER_BYTES = 15;

export const bmp: AssetFormat = {
  id: 'bmp',
  label: 'BMP picture',
  extensions: ['bmp', 'ebm'],
  probe: ({ head }) =>
    hasSignature(head, 'BM') && hasSignature(head, '\0\0\0', INFO_SIZE_UPPER_BYTES) ? Bid.certain : Bid.none,
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeBmp(bytes, context) },
  encode: async (bitmap, target) => (await import('./encode')).encodeBmp(bitmap, target),
};
