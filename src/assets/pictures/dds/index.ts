import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dds: AssetFormat = {
  id: 'dds',
  label: 'DDS texture',
  extensions: ['dds'],
  probe: startsWith('DDS |\0', 'DDSR|\0'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeDds(bytes, context) },
};
