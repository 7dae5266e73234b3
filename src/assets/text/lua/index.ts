// Compiled Lua is what luac writes, and many of Ragnarok's .lub files. Defined by its loader:
// https://www.lua.org/source/5.1/lundump.c.html

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const compiledLua: AssetFormat = {
  id: 'lua',
  label: 'Compiled Lua',
  extensions: ['lub', 'luac'],
  probe: startsWith('\x1bLua'),
  decoders: { text: async (bytes, context) => (await import('./decode')).listLuaStrings(bytes, context) },
};
