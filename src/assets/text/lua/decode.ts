import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { AssetDecoder } from '../../../model/asset';
import { formatCount } from '../../../model/wording';
import { expectSignature } from '../../common/checks';
import { stringDecoder } from '../encoding';

const Version = { lua50: 0x50, lua51: 0x51 } as const;
const Constant = { nil: 0, boolean: 1, number: 3, string: 4 } as const;
const INT_SIZE = 4;
/** Lua's own compiler stops at 200. */
const MAX_NESTING = 250;

/** The string constants of every function, one on each line. */
export const listLuaStrings: AssetDecoder<'text'> = async (bytes, context) => {
  expectSignature(bytes, 'compiled Lua', '\x1bLua');
  const cursor = new Cursor(bytes, 'the compiled Lua', 4);
  const version = cursor.u8();
  const name = `Lua ${version >> 4}.${version & 15}`;
  if (version !== Version.lua50 && version !== Version.lua51) {
    throw unsupported(`this is compiled ${name}; only the strings of Lua 5.0 and 5.1 can be listed`);
  }
  const strings = readStrings(cursor, version === Version.lua50);
  const { decode, encoding } = stringDecoder(strings, context);
  const text = strings.map((string) => decode(string).replaceAll('\n', '\\n').replaceAll('\r', '\\r')).join('\n');
  const caption = `Compiled ${name}, not source code. These are its ${formatCount(strings.length)} strings.`;
  return { shape: { text, caption }, settings: [encoding] };
};

/** The two versions store the same parts of a function in another order. */
function readStrings(cursor: Cursor, isOld: boolean): Bytes[] {
  if (!isOld) cursor.skip(1);
  const [littleEndian, intSize, lengthSize, instructionSize] = cursor.bytes(4);
  if (!littleEndian || intSize !== INT_SIZE || ![4, 8].includes(lengthSize)) {
    throw unsupported('this Lua was compiled for a kind of processor that is not supported');
  }
  // Lua 5.0 also states the widths of an instruction's parts, and ends with a sample number.
  if (isOld) cursor.skip(4);
  const numberSize = cursor.u8();
  cursor.skip(isOld ? numberSize : 1);

  const strings: Bytes[] = [];
  const string = (): Bytes => cursor.bytes(lengthSize === 4 ? cursor.u32() : cursor.u64()).subarray(0, -1);
  const each = (read: () => unknown): void => {
    for (let left = cursor.u32(); left > 0; left--) read();
  };
  const readConstant = (): void => {
    const type = cursor.u8();
    if (type === Constant.string) strings.push(string());
    else if (type === Constant.number) cursor.skip(numberSize);
    else if (type === Constant.boolean) cursor.skip(1);
    else if (type !== Constant.nil)
      throw damaged(`the constant at offset ${cursor.position - 1} has the unknown type ${type}`);
  };
  const skipCode = (): number => cursor.skip(cursor.u32() * instructionSize);
  const skipDebugging = (): void => {
    cursor.skip(cursor.u32() * INT_SIZE);
    each(() => string() && cursor.skip(2 * INT_SIZE));
    each(string);
  };
  const readFunction = (depth: number): void => {
    checkLimit('the nesting of functions', depth, MAX_NESTING);
    // Its source's name, its line numbers and four counts.
    string();
    cursor.skip((isOld ? 1 : 2) * INT_SIZE + 4);
    (isOld ? skipDebugging : skipCode)();
    each(readConstant);
    each(() => readFunction(depth + 1));
    (isOld ? skipCode : skipDebugging)();
  };
  readFunction(0);
  return strings;
}
