import { damaged } from '../../../bytes/errors';

export type LuaVersion = '5.0' | '5.1';

// biome-ignore format: The order is that of the opcodes.
const OPCODES = {
  '5.1': [
    'MOVE', 'LOADK', 'LOADBOOL', 'LOADNIL', 'GETUPVAL', 'GETGLOBAL', 'GETTABLE', 'SETGLOBAL', 'SETUPVAL', 'SETTABLE',
    'NEWTABLE', 'SELF', 'ADD', 'SUB', 'MUL', 'DIV', 'MOD', 'POW', 'UNM', 'NOT', 'LEN', 'CONCAT', 'JMP', 'EQ', 'LT', 'LE',
    'TEST', 'TESTSET', 'CALL', 'TAILCALL', 'RETURN', 'FORLOOP', 'FORPREP', 'TFORLOOP', 'SETLIST', 'CLOSE', 'CLOSURE',
    'VARARG',
  ],
  '5.0': [
    'MOVE', 'LOADK', 'LOADBOOL', 'LOADNIL', 'GETUPVAL', 'GETGLOBAL', 'GETTABLE', 'SETGLOBAL', 'SETUPVAL', 'SETTABLE',
    'NEWTABLE', 'SELF', 'ADD', 'SUB', 'MUL', 'DIV', 'POW', 'UNM', 'NOT', 'CONCAT', 'JMP', 'EQ', 'LT', 'LE', 'TESTSET',
    'CALL', 'TAILCALL', 'RETURN', 'FORLOOP', 'TFORLOOP', 'TFORPREP', 'SETLIST', 'SETLISTO', 'CLOSE', 'CLOSURE',
  ],
} as const;

/** `DATA` is a word that belongs to the instruction before it. */
export type Op = Exclude<(typeof OPCODES)[LuaVersion][number], 'SETLISTO'> | 'DATA';

/**
 * An instruction of either version, with the operands of Lua 5.1, except for these:
 * constant `k` is `~k`, and so negative. A jump has its target in `b`. A `SETLIST` has the number of earlier items in `c`.
 */
export interface Instruction {
  op: Op;
  a: number;
  b: number;
  c: number;
}

const JUMP_BIAS = 131_071;
const ITEMS_AT_ONCE = { '5.1': 50, '5.0': 32 };

export function decodeInstructions(words: readonly number[], version: LuaVersion): Instruction[] {
  const isOld = version === '5.0';
  const firstConstant = isOld ? 250 : 256;
  const either = (operand: number): number => (operand < firstConstant ? operand : ~(operand - firstConstant));
  const code: Instruction[] = [];
  while (code.length < words.length) {
    const word = words[code.length];
    const op = OPCODES[version][word & 63];
    const a = isOld ? word >>> 24 : (word >>> 6) & 255;
    const bx = (word >>> (isOld ? 6 : 14)) & 0x3ffff;
    const [b, c] = [bx >>> 9, bx & 511];
    switch (op) {
      case undefined:
        throw damaged(`the compiled Lua has an instruction of the unknown kind ${word & 63}`);
      case 'LOADK':
      case 'GETGLOBAL':
      case 'SETGLOBAL':
        code.push({ op, a, b: ~bx, c: 0 });
        break;
      case 'CLOSURE':
        code.push({ op, a, b: bx, c: 0 });
        break;
      case 'JMP':
      case 'FORLOOP':
      case 'FORPREP':
      case 'TFORPREP':
        code.push({ op, a, b: code.length + 1 + bx - JUMP_BIAS, c: 0 });
        break;
      case 'TESTSET':
        code.push(isOld && a === b ? { op: 'TEST', a, b: 0, c } : { op, a, b, c });
        break;
      case 'TFORLOOP':
        code.push({ op, a, b, c: isOld ? c + 1 : c });
        break;
      case 'SETLIST':
      case 'SETLISTO':
        if (isOld) {
          const last = bx % ITEMS_AT_ONCE[version];
          code.push({ op: 'SETLIST', a, b: op === 'SETLIST' ? last + 1 : 0, c: bx - last });
        } else {
          code.push({ op: 'SETLIST', a, b, c: ((c || words[code.length + 1]) - 1) * ITEMS_AT_ONCE[version] });
          if (c === 0) code.push({ op: 'DATA', a: 0, b: 0, c: 0 });
        }
        break;
      default:
        code.push(TAKES_CONSTANTS.has(op) ? { op, a, b: either(b), c: either(c) } : { op, a, b, c });
    }
  }
  return code;
}

export const ARITHMETIC = { ADD: '+', SUB: '-', MUL: '*', DIV: '/', MOD: '%', POW: '^' } as const;

const TAKES_CONSTANTS = new Set(['GETTABLE', 'SETTABLE', 'SELF', 'EQ', 'LT', 'LE', ...Object.keys(ARITHMETIC)]);

/** Whether it decides on the jump that follows it. */
export const isTest = ({ op }: Instruction): boolean =>
  op === 'EQ' || op === 'LT' || op === 'LE' || op === 'TEST' || op === 'TESTSET';
