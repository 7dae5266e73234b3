import { isTest } from '../instructions';
import { type Branch, joinBranches } from './conditions';
import type { ValueReader } from './values';

/** The longest run of branches, from the test at `pc` on, of which `join` makes something. */
export function readCondition<T>(
  values: ValueReader,
  start: number,
  end: number,
  join: (branches: Branch[]) => T | undefined,
): T | undefined {
  const branches: Branch[] = [];
  const readBranch = (from: number): Branch | undefined => {
    if (branches.length > 0 && (values.flow.jumpBackTo(from, end) !== undefined || values.readOperand(end)))
      return undefined;
    if (values.pc + 2 > end || !isTest(values.instruction) || values.instruction.op === 'TESTSET') return undefined;
    const branch = values.readBranch(from);
    return values.registers.pending.length === 0 ? branch : undefined;
  };
  for (let from = start; values.pc < end; from = values.pc) {
    const branch = values.attempt(() => readBranch(from));
    if (!branch) break;
    branches.push(branch);
  }
  for (; branches.length > 0; branches.pop()) {
    values.pc = branches[branches.length - 1].end;
    const joined = join(branches);
    if (joined !== undefined) return joined;
  }
  return undefined;
}

/** The condition under which `branches` go on to `whenTrue` and not to `whenFalse`. One of these follows them. */
export function conditionText(
  { flow, spend }: ValueReader,
  branches: Branch[],
  whenTrue: number,
  whenFalse: number,
): string | undefined {
  const fallsTrue = whenTrue === branches[branches.length - 1].end;
  const areSame = (first: number, second: number): boolean => (spend(1), flow.areSame(first, second));
  return joinBranches(branches, { whenTrue, whenFalse, fallsTrue }, areSame)?.text;
}
