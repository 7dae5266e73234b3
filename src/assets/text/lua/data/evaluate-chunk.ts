import type { LuaChunk } from '../chunk';
import { ARITHMETIC } from '../instructions';
import { A_FUNCTION, type Environment, type LuaValue, Unknown } from './values';

const UNARY = { UNM: '-', NOT: 'not', LEN: '#' };
const FURTHER_RESULT = new Unknown('...');

/** Follows the main function as far as it goes straight on. */
export function evaluateChunk({ main }: LuaChunk, environment: Environment): void {
  const { code, constants, functions } = main;
  const registers: LuaValue[] = [];
  const read = (operand: number): LuaValue => (operand < 0 ? constants[~operand] : registers[operand]);
  /** Just after the last register that holds a result of an open call. */
  let top = 0;
  for (let pc = 0; pc < code.length; pc++) {
    const { op, a, b, c } = code[pc];
    switch (op) {
      case 'MOVE':
      case 'LOADK':
        registers[a] = read(b);
        break;
      case 'LOADBOOL':
        registers[a] = b !== 0;
        break;
      case 'LOADNIL':
        registers.fill(undefined, a, b + 1);
        break;
      case 'GETGLOBAL':
        registers[a] = environment.getGlobal(`${read(b)}`);
        break;
      case 'SETGLOBAL':
        environment.setGlobal(`${read(b)}`, registers[a]);
        break;
      case 'NEWTABLE':
        registers[a] = new Map();
        break;
      case 'GETTABLE':
        registers[a] = environment.get(read(b), read(c));
        break;
      case 'SELF':
        [registers[a], registers[a + 1]] = [environment.get(read(b), read(c)), read(b)];
        break;
      case 'SETTABLE':
        environment.set(environment.tableAt(registers[a]), read(b), read(c));
        break;
      case 'SETLIST':
        for (let item = 1; item <= (b || top - a - 1); item++)
          environment.set(registers[a], c + item, registers[a + item]);
        break;
      case 'ADD':
      case 'SUB':
      case 'MUL':
      case 'DIV':
      case 'MOD':
      case 'POW':
        registers[a] = environment.operate(ARITHMETIC[op], read(b), read(c));
        break;
      case 'UNM':
      case 'NOT':
      case 'LEN':
        registers[a] = environment.unary(UNARY[op], read(b));
        break;
      case 'CONCAT':
        registers[a] = registers
          .slice(b + 1, c + 1)
          .reduce((joined, next) => environment.operate('..', joined, next), registers[b]);
        break;
      case 'CLOSURE':
        registers[a] = A_FUNCTION;
        pc += functions[b].upvalueCount;
        break;
      case 'CALL':
        registers[a] = environment.call(registers[a], registers.slice(a + 1, b ? a + b : top));
        for (let result = 1; result < c - 1; result++) registers[a + result] = FURTHER_RESULT;
        top = a + 1;
        break;
      case 'CLOSE':
      case 'DATA':
        break;
      case 'RETURN':
        return;
      default:
        environment.hasSkippedCode = true;
        return;
    }
  }
}
