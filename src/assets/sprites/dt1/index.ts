// DT1 holds the floor and wall tiles of Diablo II. It has no specification; the layout is that of
// https://github.com/OpenDiablo2/dt1

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dt1: AssetFormat = {
  id: 'dt1',
  label: 'DT1 tiles',
  extensions: ['dt1'],
  probe: startsWith('\x07\0\0\0\x06\0\0\0'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).dt1Picture(bytes, context) },
};
