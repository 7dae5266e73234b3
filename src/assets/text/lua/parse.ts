import { latin1toString } from '@exodus/bytes/single-byte.js';
import luaparse, { type Chunk, type Options } from 'luaparse';
import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { damaged, tooLarge } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import { MAX_LUA_SIZE } from './chunk';

const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** The syntax tree of source, by default Lua 5.1, in which each byte is a character. A slip is an error that names its line. */
export function parseSource(bytes: Bytes, { ranges = false, luaVersion = '5.1' }: Partial<Options> = {}): Chunk {
  checkLimit('the size of a Lua file', bytes.length, MAX_LUA_SIZE);
  if (hasSignature(bytes, '\xff\xfe') || hasSignature(bytes, '\xfe\xff'))
    throw damaged('it is saved as UTF-16, which Lua cannot read');
  const text = latin1toString(bytes);
  // Spaces keep the offsets.
  const source = text.startsWith(BYTE_ORDER_MARK) ? `   ${text.slice(BYTE_ORDER_MARK.length)}` : text;
  try {
    return luaparse.parse(source, { luaVersion, encodingMode: 'pseudo-latin1', comments: false, ranges });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw tooLarge('its Lua is nested too deeply');
    throw damaged(`its Lua does not parse: ${error.message.replace(/^\[(\d+):\d+\]/, 'line $1:').slice(0, 200)}`);
  }
}

/** Ragnarok has Lua 5.1, and Warcraft III has 5.3. Neither syntax includes the other. */
export function parseEitherVersion(bytes: Bytes): Chunk {
  try {
    return parseSource(bytes);
  } catch (error) {
    try {
      return parseSource(bytes, { luaVersion: '5.3' });
    } catch {
      throw error;
    }
  }
}
