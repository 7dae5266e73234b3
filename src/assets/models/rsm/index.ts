// RSM and RSM2 are the models that stand on Ragnarok's maps: a tree of rigid meshes with key frames. Described at
// https://ragnarokresearchlab.github.io/file-formats/rsm/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const rsm: AssetFormat = {
  id: 'rsm',
  label: 'RSM model',
  extensions: ['rsm', 'rsm2'],
  probe: startsWith('GRSM'),
  decoders: { scene: async (bytes, context) => (await import('./scene')).decodeModel(bytes, context) },
  references: async (bytes, context) => (await import('./scene')).referencesOfModel(bytes, context),
};
