// GR2 is the file of RAD's Granny 3D: meshes, skeletons, animations and textures as a tree that describes its own
// types. It has no public specification; docs/formats/gr2.md says what is read.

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
  references: async (bytes, { path }) => (await import('./references')).referencesOfGr2(bytes, path),
};
