// RSW is a Ragnarok map: it names a ground, and places models, lights, sounds and effects on it. Described at
// https://ragnarokresearchlab.github.io/file-formats/rsw/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const rsw: AssetFormat = {
  id: 'rsw',
  label: 'RSW map',
  extensions: ['rsw'],
  probe: startsWith('GRSW'),
  decoders: {
    scene: async (bytes, context) => (await import('./scene')).decodeMap(bytes, context),
    table: async (bytes, context) => (await import('./table')).listObjects(bytes, context),
  },
  references: async (bytes, context) => (await import('./references')).referencesOfMap(bytes, context),
};
