// GIF is a still or animated picture of up to 256 colours. Specified at https://www.w3.org/Graphics/GIF/spec-gif89a.txt

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const gif: AssetFormat = {
  id: 'gif',
  label: 'GIF picture',
  extensions: ['gif'],
  probe: startsWith('GIF87a', 'GIF89a'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeGif(bytes, context) },
};
