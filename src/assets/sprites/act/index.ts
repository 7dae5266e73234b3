// ACT is a Ragnarok animation, whose frames place the images of an SPR. Described at
// https://ragnarokresearchlab.github.io/file-formats/act/

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const act: AssetFormat = {
  id: 'act',
  label: 'ACT animation',
  extensions: ['act'],
  probe: ({ head }) =>
    hasSignature(head, 'AC') && head[2] <= 8 && head[3] >= 1 && head[3] <= 2 ? Bid.likely : Bid.none,
  decoders: {
    animation: async (bytes, context) => (await import('./animation')).decodeAct(bytes, context),
    table: async (bytes) => (await import('./table')).listLayers(bytes),
  },
  references: async (bytes, { path }) => (await import('./references')).referencesOfAct(bytes, path),
};
