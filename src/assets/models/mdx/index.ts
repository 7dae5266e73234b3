// MDX is the model of Warcraft III: geosets (meshes), a tree of nodes, and sequences of key frames on one timeline.
// It has no official specification; docs/formats/models.md says what is read. See also https://github.com/4eb0da/war3-model

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const mdx: AssetFormat = {
  id: 'mdx',
  label: 'Warcraft III model',
  extensions: ['mdx'],
  probe: startsWith('MDLX'),
  decoders: {
    scene: async (bytes, context) => (await import('./decode')).decodeScene(bytes, context),
    structure: async (bytes, context) => (await import('./decode')).decodeStructure(bytes, context),
  },
  references: async (bytes, context) => (await import('./references')).referencesOfMdx(bytes, context),
};
