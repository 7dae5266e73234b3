import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const compiledLua: AssetFormat = {
  id: 'lua',
  label: 'Compiled Lua',
  extensions: ['lub', 'luac'],
  probe: startsWith('\x1bLua'),
  decoders: { text: async (bytes, context) => (await import('./decode')).listLuaStrings(bytes, context) },
};
