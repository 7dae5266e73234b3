// BLP is the texture of Warcraft III and World of Warcraft: mip levels with a palette, as JPEG or as DXT. Described at
// https://wowdev.wiki/BLP

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const blp: AssetFormat = {
  id: 'blp',
  label: 'BLP texture',
  extensions: ['blp'],
  probe: startsWith('BLP0', 'BLP1', 'BLP2'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeBlp(bytes, context) },
  encode: async (bitmap, target) => (await import('./encode')).encodeBlp(bitmap, target),
};
