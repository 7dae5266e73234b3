import type { LuaFunction } from '../chunk';
import { type Instruction, isTest } from '../instructions';
import { type Branch, type Condition, joinBranches, truthOf } from './conditions';
import { type Expression, unary } from './expressions';
import type { Flow } from './flow';
import type { Registers, Result } from './registers';

/** Stand for the two ends of an `and` or `or` that gives a value. */
const [TRUE_EXIT, FALSE_EXIT] = [-2, -3];

/** The part of the reader of values that a choice needs. */
interface OperandReader {
  pc: number;
  readonly nextLocal: number;
  readonly instruction: Instruction;
  readonly source: LuaFunction;
  readonly registers: Registers;
  readonly flow: Flow;
  spend(steps: number): void;
  readBranch(start: number): Branch;
  readOperand(end: number): Result | undefined;
}

/** Reads the tests up to `end` as a comparison, `and` or `or` whose value is kept, if they are one. */
export function readChoiceUpTo(reader: OperandReader, end: number): Result | undefined {
  const { code, locals } = reader.source;
  const { registers } = reader;
  const pair = reader.flow.isBooleanPair(end - 2) ? end - 2 : undefined;
  // A last operand that is no comparison jumps over the pair.
  const skipsPair = pair !== undefined && reader.flow.isPlainJump(pair - 1) && code[pair - 1].b === end;
  const operandsEnd = pair === undefined ? end : pair - Number(skipsPair);
  if (locals[reader.nextLocal]?.start < end) return undefined;

  const destinations = new Set(pair === undefined ? [] : [code[pair].a]);
  const branches: Branch[] = [];
  let depth: number | undefined;
  let last: Expression | undefined;
  for (let start = reader.pc; reader.pc < operandsEnd; start = reader.pc) {
    const stored = branches.length > 0 ? reader.readOperand(operandsEnd) : undefined;
    if (stored || reader.pc >= operandsEnd) {
      const register = stored?.register ?? registers.free - 1;
      last = stored ? (stored.value as Expression) : registers.take(register);
      destinations.add(register);
      branches.push({ start, end, target: TRUE_EXIT, condition: truthOf(last) });
    } else {
      const { op, a, c } = reader.instruction;
      if (!isTest(reader.instruction)) return undefined;
      const branch = reader.readBranch(start);
      const isPlain = op === 'TEST' || op === 'TESTSET';
      if (branch.target === end) {
        if (!isPlain) return undefined;
        destinations.add(a);
        branch.target = c ? TRUE_EXIT : FALSE_EXIT;
      } else if (op === 'TESTSET') return undefined;
      else if (pair !== undefined && branch.target >= pair) {
        branch.target = branch.target > pair ? TRUE_EXIT : FALSE_EXIT;
        if (isPlain) branch.condition = asBoolean(branch.condition, c !== 0);
      }
      branches.push(branch);
    }
    depth ??= registers.pending.length;
    if (registers.pending.length !== depth || (last && reader.pc !== operandsEnd)) return undefined;
  }
  if (
    reader.pc !== operandsEnd ||
    destinations.size !== 1 ||
    (pair === undefined || skipsPair) !== (last !== undefined)
  )
    return undefined;
  const exits = { whenTrue: TRUE_EXIT, whenFalse: FALSE_EXIT, fallsTrue: false };
  const value = joinBranches(branches, exits, (first, second) => (reader.spend(1), first === second));
  reader.pc = end;
  return value && { register: [...destinations][0], value };
}

/** Where only the truth of a tested value is kept, and not the value. */
function asBoolean({ holds, fails }: Condition, jumpsIfTrue: boolean): Condition {
  return jumpsIfTrue ? { holds: unary('not ', fails), fails } : { holds, fails: unary('not ', holds) };
}
