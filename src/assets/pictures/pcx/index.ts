// PCX is the run-length coded picture of Diablo and StarCraft. Specified in ZSoft's PCX Technical Reference Manual.

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const pcx: AssetFormat = {
  id: 'pcx',
  label: 'PCX picture',
  extensions: ['pcx'],
  probe: ({ head: [maker, version, packing, bits] }) =>
    maker === 0x0a && version <= 5 && packing === 1 && [1, 2, 4, 8].includes(bits) ? Bid.likely : Bid.none,
  decoders: { picture: async (bytes) => (await import('./decode')).decodePcx(bytes) },
};
