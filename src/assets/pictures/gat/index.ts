// GAT holds the height and the walkability of each cell of a Ragnarok map. Described at
// https://ragnarokresearchlab.github.io/file-formats/gat/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const gat: AssetFormat = {
  id: 'gat',
  label: 'GAT walkability map',
  extensions: ['gat'],
  probe: startsWith('GRAT\x01', '\0GRAT'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeGat(bytes, context) },
};
