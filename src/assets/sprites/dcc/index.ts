// DCC holds the animations of Diablo II's heroes, monsters, objects and missiles, packed as changes to cells of 4 × 4
// pixels. It has no specification; the layout is that of https://github.com/Lectem/Worldstone

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const dcc: AssetFormat = {
  id: 'dcc',
  label: 'DCC sprite',
  extensions: ['dcc'],
  // The first direction starts where the table of directions ends.
  probe: ({ head }) =>
    hasSignature(head, 't\x06') && head[15] + head[16] * 256 === 15 + 4 * head[2] ? Bid.certain : Bid.none,
  decoders: {
    animation: async (bytes, context) => (await import('./decode')).dccAnimation(bytes, context),
    picture: async (bytes, context) => (await import('./decode')).dccPicture(bytes, context),
  },
};
