// PNG is a lossless picture. Specified at https://www.w3.org/TR/png/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const png: AssetFormat = {
  id: 'png',
  label: 'PNG picture',
  extensions: ['png'],
  probe: startsWith('\x89PNG'),
  decoders: { picture: async (bytes) => (await import('./decode')).decodePng(bytes) },
};
