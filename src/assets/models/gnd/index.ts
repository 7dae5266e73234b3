// GND is the ground of a Ragnarok map: a grid of heights with textures, colours and baked light. Described at
// https://ragnarokresearchlab.github.io/file-formats/gnd/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const gnd: AssetFormat = {
  id: 'gnd',
  label: 'GND map ground',
  extensions: ['gnd'],
  probe: startsWith('GRGN'),
  decoders: { scene: async (bytes, context) => (await import('./scene')).decodeGround(bytes, context) },
  references: async (bytes, context) => (await import('./scene')).referencesOfGround(bytes, context),
};
