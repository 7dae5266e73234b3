import { binary, type Expression, unary } from './expressions';

/** Something that is true or false, in a form that can be negated as the compiler does it. */
export interface Condition {
  holds: Expression;
  fails: Expression;
}

/** A test and its jump. Its operands are computed from `start` on. */
export interface Branch {
  start: number;
  /** Just after the jump. */
  end: number;
  target: number;
  /** When the jump is taken. */
  condition: Condition;
}

export const truthOf = (value: Expression): Condition => ({ holds: value, fails: unary('not ', value) });

export const negated = ({ holds, fails }: Condition): Condition => ({ holds: fails, fails: holds });

export interface Exits {
  whenTrue: number;
  whenFalse: number;
  /** Whether passing the last branch without a jump means true. */
  fallsTrue: boolean;
}

/** The `and` and `or` of a run of branches that is true exactly where they lead to `whenTrue`, if there is one. */
export function joinBranches(
  branches: readonly Branch[],
  { whenTrue, whenFalse, fallsTrue }: Exits,
  areSame: (first: number, second: number) => boolean,
): Expression | undefined {
  const last = branches[branches.length - 1];
  if (!areSame(last.target, fallsTrue ? whenFalse : whenTrue)) return undefined;
  if (branches.length === 1) return fallsTrue ? last.condition.fails : last.condition.holds;
  for (let count = branches.length - 1; count > 0; count--) {
    const left = branches.slice(0, count);
    const { target: exit, end: middle } = left[count - 1];
    const isOr = areSame(exit, whenTrue);
    const staysLeft = ({ target, end }: Branch): boolean =>
      areSame(target, exit) || (target >= end && target <= middle);
    if (!(isOr || areSame(exit, whenFalse)) || !left.every(staysLeft)) continue;
    const exits = isOr
      ? { whenTrue, whenFalse: middle, fallsTrue: false }
      : { whenTrue: middle, whenFalse, fallsTrue: true };
    const first = joinBranches(left, exits, areSame);
    const second = first && joinBranches(branches.slice(count), { whenTrue, whenFalse, fallsTrue }, areSame);
    return second && binary(isOr ? 'or' : 'and', first, second);
  }
  return undefined;
}
