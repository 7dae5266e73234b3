import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dbc: AssetFormat = {
  id: 'dbc',
  label: 'DBC table',
  extensions: ['dbc'],
  probe: startsWith('WDBC'),
  decoders: { table: async (bytes, context) => (await import('./decode')).decodeDbc(bytes, context) },
};
