import { latin1toString } from '@exodus/bytes/single-byte.js';
import { type Bytes, viewOf } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit, MiB } from '../../../bytes/limits';
import { expectSignature } from '../../common/checks';
import { decodeInstructions, type Instruction, type LuaVersion } from './instructions';

/** Lua's strings are bytes. Throughout this folder, each byte is one character of a string. `undefined` is nil. */
export type Constant = undefined | boolean | number | string;

/** It is in scope from instruction `start` to just before `end`. */
export interface Local {
  name: string;
  start: number;
  end: number;
}

export interface LuaFunction {
  upvalueCount: number;
  parameterCount: number;
  isVararg: boolean;
  /** Whether a local named `arg` follows the parameters. */
  hasArg: boolean;
  code: Instruction[];
  constants: Constant[];
  functions: LuaFunction[];
  /** In the order of their declarations. */
  locals: Local[];
  /** Whether it lacks debug information, and so the names of its locals. */
  isStripped: boolean;
}

export interface LuaChunk {
  version: LuaVersion;
  main: LuaFunction;
}

const ConstantType = { nil: 0, boolean: 1, number: 3, string: 4 } as const;
/** What follows the version, with 0 for the size of a string's length, which may be 4 or 8. */
const HEADERS = {
  '5.0': [1, 4, 0, 4, 6, 8, 9, 9, 8, 0xb6, 0x09, 0x93, 0x68, 0xe7, 0xf5, 0x7d, 0x41],
  '5.1': [0, 1, 4, 0, 4, 8, 0],
};
/** Lua's own compiler stops at 200. */
const MAX_NESTING = 250;
/** The largest real file has 9 MB. An instruction takes ten times its size in memory. */
export const MAX_LUA_SIZE = 32 * MiB;

/** Bytes after the main function are ignored, as Lua does. */
export function readChunk(bytes: Bytes): LuaChunk {
  expectSignature(bytes, 'compiled Lua', '\x1bLua');
  checkLimit('the size of a Lua file', bytes.length, MAX_LUA_SIZE);
  const cursor = new Cursor(bytes, 'the compiled Lua', 4);
  const number = cursor.u8();
  const version = `${number >> 4}.${number & 15}`;
  if (version !== '5.0' && version !== '5.1')
    throw unsupported(`this is compiled Lua ${version}; only Lua 5.0 and 5.1 can be read`);
  const header = cursor.bytes(HEADERS[version].length);
  const lengthAt = version === '5.0' ? 2 : 3;
  if (version === '5.1' && header[0] === 0x20)
    throw damaged('this compiled Lua was saved by a text editor, which turned its zero bytes into spaces');
  const fits = (byte: number, at: number): boolean =>
    at === lengthAt ? byte === 4 || byte === 8 : byte === HEADERS[version][at];
  if (!header.every(fits)) throw unsupported('this Lua was compiled for a kind of processor that is not supported');
  return { version, main: readMain(cursor, version, header[lengthAt]) };
}

function readMain(cursor: Cursor, version: LuaVersion, lengthSize: number): LuaFunction {
  const isOld = version === '5.0';
  const view = viewOf(cursor.data);
  const text = latin1toString(cursor.data);
  const string = (): string => {
    const length = lengthSize === 4 ? cursor.u32() : cursor.u64();
    const start = cursor.skip(length);
    return text.substring(start, start + Math.max(0, length - 1));
  };
  const list = <Item>(items: string, leastSize: number, read: () => Item): Item[] => {
    const count = cursor.u32();
    cursor.expectRoomFor(count, leastSize, items);
    const all: Item[] = [];
    while (all.length < count) all.push(read());
    return all;
  };
  const constant = (): Constant => {
    const type = cursor.u8();
    if (type === ConstantType.string) return string();
    if (type === ConstantType.number) return view.getFloat64(cursor.skip(8), true);
    if (type === ConstantType.boolean) return cursor.u8() !== 0;
    if (type === ConstantType.nil) return undefined;
    throw damaged(`the constant at offset ${cursor.position - 1} has the unknown type ${type}`);
  };
  const readCode = (): Instruction[] =>
    decodeInstructions(
      list('instructions', 4, () => cursor.u32()),
      version,
    );
  const readDebugging = (): Pick<LuaFunction, 'locals' | 'isStripped'> => {
    const lineCount = cursor.u32();
    cursor.skip(lineCount * 4);
    const locals = list('locals', 12, () => ({ name: string(), start: cursor.u32(), end: cursor.u32() }));
    list('upvalues', 4, string);
    return { locals, isStripped: lineCount === 0 };
  };
  /** The two versions store the same parts in another order. */
  const readFunction = (depth: number): LuaFunction => {
    checkLimit('the nesting of functions', depth, MAX_NESTING);
    // Its source's name, and its line numbers.
    string();
    cursor.skip(isOld ? 4 : 8);
    const [upvalueCount, parameterCount, vararg] = cursor.bytes(4);
    const first = isOld ? readDebugging() : { code: readCode() };
    const constants = list('constants', 1, constant);
    const functions = list('functions', 32, () => readFunction(depth + 1));
    const last = isOld ? { code: readCode() } : readDebugging();
    const counts = { upvalueCount, parameterCount, isVararg: vararg !== 0, hasArg: (vararg & 1) !== 0 };
    const read = { ...counts, constants, functions, ...first, ...last } as LuaFunction;
    checkOperands(read);
    return read;
  };
  return readFunction(0);
}

function checkOperands({ code, constants, functions }: LuaFunction): void {
  for (const { op, b, c } of code) {
    const isJump = op === 'JMP' || op === 'FORLOOP' || op === 'FORPREP' || op === 'TFORPREP';
    if (isJump ? b < 0 || b >= code.length : ~Math.min(b, c) >= constants.length || Number.isNaN(c))
      throw damaged(`a ${op} of the compiled Lua points outside its function`);
    if (op === 'CLOSURE' && b >= functions.length) throw damaged('the compiled Lua uses a function that it lacks');
  }
}
