import { createRequire } from 'node:module';
import { type LuaFunction, readChunk } from '../assets/text/lua/chunk';
import { literalOf } from '../assets/text/lua/literals';
import { open } from '../index';
import { CORPUS, corpusBytes } from './corpus';

/** The real Lua's `string.dump` of some source, whose characters are bytes. */
export function compileLua(source: string, version: '5.0' | '5.1' = '5.1') {
  const { lua, lauxlib, lualib } = createRequire(import.meta.url)(
    `lua-wasm-bindings/dist/lua.${version.replace('.', '')}`,
  );
  const state = lauxlib.luaL_newstate();
  const run = (code: string) => {
    if (lauxlib.luaL_loadbuffer(state, code, code.length, 'test') || lua.lua_pcall(state, 0, 1, 0))
      throw new Error(lua.lua_tostring(state, -1));
    const result = lua.lua_isstring(state, -1) ? lua.lua_tostring(state, -1) : '';
    lua.lua_settop(state, 0);
    return result;
  };
  try {
    lualib.luaL_openlibs(state);
    // The bindings pass text, and only so much of it at once.
    run('parts = {}');
    for (let at = 0; at < source.length; at += 8000) {
      const part = source
        .slice(at, at + 8000)
        .replace(/[^ !#-[\]-~]/g, (c) => `\\${`${c.charCodeAt(0)}`.padStart(3, '0')}`);
      run(`table.insert(parts, "${part}")`);
    }
    const hex = run(`
      local digits = {}
      for byte = 0, 255 do digits[string.char(byte)] = string.format("%02x", byte) end
      local dump = string.dump(assert(loadstring(table.concat(parts), "=test")))
      return (string.gsub(dump, ".", ${version === '5.1' ? 'digits' : 'function(c) return digits[c] end'}))`);
    return new Uint8Array(Buffer.from(hex, 'hex'));
  } finally {
    lua.lua_close(state);
  }
}

/** The corpus's compiled files, with what the real Lua says of them. */
export async function luaSamples() {
  if (!CORPUS) return { samples: [], read: async () => new Uint8Array() };
  const stack = await open(new Blob([corpusBytes('grf/lua/tables.grf')]));
  const read = async (path: string) => (await stack.file(path)?.bytes()) ?? corpusBytes(`grf/lua/${path}`);
  const [, ...rows] = Buffer.from(corpusBytes('grf/lua/chunks.tsv')).toString().trim().split('\n');
  const samples = rows.map((row) => {
    const [, path, version, , , , , , first, , hash] = row.split('\t');
    const root = /^.*lua files\//.exec(path)?.[0];
    const loadFirst = first === '-' ? [] : first.split('|').map((name) => root + name);
    return { path, version: version as '5.0' | '5.1', loadFirst, hash };
  });
  return { samples, read };
}

/** All that decides what a compiled file does. */
export function codeOf(bytes: Uint8Array<ArrayBuffer>) {
  const essence = ({ code, constants, functions, parameterCount, isVararg }: LuaFunction): unknown => [
    code.map(({ op, a, b, c }) => `${op} ${a} ${b} ${c}`),
    constants.map(literalOf),
    [parameterCount, isVararg],
    functions.map(essence),
  ];
  return JSON.stringify(essence(readChunk(bytes).main));
}
