import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { dialectOf } from './magic';

export const gr2: AssetFormat = {
  id: 'gr2',
  label: 'Granny 2 model',
  extensions: ['gr2'],
  probe: ({ head }) => (dialectOf(head) ? Bid.certain : Bid.none),
  decoders: {
    scene: async (bytes, context) => (await import('./scene/decode')).decodeScene(bytes, context),
    structure: async (bytes) => (await import('./structure')).decodeStructure(bytes),
  },
};
