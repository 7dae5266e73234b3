// Lua is the language of Ragnarok's .lub files, which are source or what luac makes of it. The latter is defined by its
// loader: https://www.lua.org/source/5.1/lundump.c.html and https://www.lua.org/source/5.0/lundump.c.html

import type { AssetDecoder, AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { openingText, startsWith } from '../../common/probing';
import { asText } from '../plain';

const table: AssetDecoder<'table'> = async (bytes, context) =>
  (await import('./data/table')).decodeLuaTable(bytes, context);

export const compiledLua: AssetFormat = {
  id: 'lua',
  label: 'Compiled Lua',
  extensions: ['lub', 'luac'],
  probe: startsWith('\x1bLua'),
  decoders: { text: async (bytes, context) => (await import('./decode')).decodeCompiledLua(bytes, context), table },
  decompile: async (bytes) => (await import('./decode')).decompileLua(bytes),
  faults: async (bytes) => (await import('./faults')).faultsOfChunk(bytes),
};

export const luaSource: AssetFormat = {
  id: 'lua-source',
  label: 'Lua',
  extensions: ['lub', 'lua'],
  probe(candidate) {
    const text = openingText(candidate);
    if (text === undefined) return Bid.none;
    if (/^\w+ = \{/.test(text) && !/\.txt$/i.test(candidate.path)) return Bid.certain;
    return /\.lu[ab]$/i.test(candidate.path) ? Bid.likely : Bid.none;
  },
  decoders: { text: asText, table },
  faults: async (bytes, context) => (await import('./faults')).faultsOfSource(bytes, context),
};
