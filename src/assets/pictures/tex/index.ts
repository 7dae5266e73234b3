// TEX is the texture of Grim Dawn and Titan Quest: one DDS for each frame, with its smallest level first. It has no
// public specification; docs/formats/assets.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const tex: AssetFormat = {
  id: 'tex',
  label: 'TEX texture',
  extensions: ['tex'],
  probe: startsWith('TEX\x01', 'TEX\x02'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeTex(bytes, context) },
  encode: async (bitmap, target) => (await import('./encode')).encodeTex(bitmap, target),
};
