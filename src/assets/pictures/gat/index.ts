import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const gat: AssetFormat = {
  id: 'gat',
  label: 'GAT walkability map',
  extensions: ['gat'],
  probe: startsWith('GRAT\x01', '\0GRAT'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeGat(bytes, context) },
};
