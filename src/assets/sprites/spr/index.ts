// SPR holds the images of a Ragnarok sprite, indexed or true-colour. Described at
// https://ragnarokresearchlab.github.io/file-formats/spr/

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const spr: AssetFormat = {
  id: 'spr',
  label: 'SPR sprite',
  extensions: ['spr'],
  probe: ({ head }) =>
    hasSignature(head, 'SP') && head[2] <= 8 && head[3] >= 1 && head[3] <= 3 ? Bid.likely : Bid.none,
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeSpr(bytes, context) },
  encode: async (bitmap, target) => (await import('./encode')).encodeSpr(bitmap, target),
};
