// JPEG is a lossy picture. Specified by ITU-T T.81: https://www.w3.org/Graphics/JPEG/itu-t81.pdf

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const jpeg: AssetFormat = {
  id: 'jpeg',
  label: 'JPEG picture',
  extensions: ['jpg', 'jpeg'],
  probe: startsWith('\xff\xd8\xff'),
  decoders: { picture: async (bytes) => (await import('./decode')).decodeJpeg(bytes) },
};
