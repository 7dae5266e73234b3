// DC6 holds Diablo II's items, panels and fonts, and a few monsters. It has no specification; the layout is that of
// https://github.com/OpenDiablo2/dc6

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dc6: AssetFormat = {
  id: 'dc6',
  label: 'DC6 sprite',
  extensions: ['dc6'],
  probe: startsWith('\x06\0\0\0\x01\0\0\0'),
  decoders: {
    picture: async (bytes, context) => (await import('./decode')).dc6Picture(bytes, context),
    animation: async (bytes, context) => (await import('./decode')).dc6Animation(bytes, context),
  },
  encode: async (...input) => (await import('./encode')).encodeDc6(...input),
};
