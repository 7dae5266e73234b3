// COF says which of Diablo II's sprites make one animation, and in which order they are drawn. It has no specification;
// the layout is that of https://github.com/OpenDiablo2/cof

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const cof: AssetFormat = {
  id: 'cof',
  label: 'COF animation',
  extensions: ['cof'],
  probe: ({ head: [layers, frames, directions, version], size }) =>
    version === 20 && layers > 0 && size === 28 + 9 * layers + frames + directions * frames * layers
      ? Bid.likely
      : Bid.none,
  decoders: {
    animation: async (bytes, context) => (await import('./decode')).cofAnimation(bytes, context),
    table: async (bytes, context) => (await import('./decode')).cofTable(bytes, context),
  },
  references: async (bytes, context) => (await import('./decode')).cofReferences(bytes, context),
};
