// DDS is the texture of DirectX: mip levels and cube faces, plain or in DXT blocks. Specified at
// https://learn.microsoft.com/windows/win32/direct3ddds/dx-graphics-dds-pguide

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dds: AssetFormat = {
  id: 'dds',
  label: 'DDS texture',
  extensions: ['dds'],
  probe: startsWith('DDS |\0', 'DDSR|\0'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeDds(bytes, context) },
};
