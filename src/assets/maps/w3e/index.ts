// W3E holds the terrain of a Warcraft III map: the ground, its height and the water at each point.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const w3e: AssetFormat = {
  id: 'w3e',
  label: 'Map terrain',
  extensions: ['w3e'],
  staysInExport: true,
  probe: startsWith('W3E!'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeTerrain(bytes, context) },
};
