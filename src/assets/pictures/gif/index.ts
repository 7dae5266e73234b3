import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const gif: AssetFormat = {
  id: 'gif',
  label: 'GIF picture',
  extensions: ['gif'],
  probe: startsWith('GIF87a', 'GIF89a'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeGif(bytes, context) },
};
