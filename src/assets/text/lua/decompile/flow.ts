import { type Instruction, isTest } from '../instructions';

/** The jumps of one function. The compiler shortens a jump to a jump, so places count as equal if they lead to the same. */
export class Flow {
  private readonly sources = new Map<number, number[]>();

  constructor(
    private readonly code: readonly Instruction[],
    private readonly spend: (steps: number) => void,
  ) {
    for (let pc = 0; pc < code.length; pc++) {
      if (code[pc].op !== 'JMP') continue;
      if (!this.sources.has(code[pc].b)) this.sources.set(code[pc].b, []);
      this.sources.get(code[pc].b)?.push(pc);
    }
  }

  /** In rising order. */
  jumpsTo(pc: number): readonly number[] {
    return this.sources.get(pc) ?? [];
  }

  /** Whether the instruction is a jump that depends on nothing. */
  isPlainJump(pc: number): boolean {
    const before = this.code[pc - 1];
    return this.code[pc]?.op === 'JMP' && !(before && (isTest(before) || before.op === 'TFORLOOP'));
  }

  /** The first instruction that does something, coming from `pc`. All endless rings of jumps give -1. */
  destinationOf(pc: number): number {
    let at = pc;
    for (let hops = 0; this.code[at]?.op === 'JMP'; hops++) {
      this.spend(1);
      if (hops > this.sources.size) return -1;
      at = this.code[at].b;
    }
    return at;
  }

  areSame(first: number, second: number): boolean {
    return first === second || this.destinationOf(first) === this.destinationOf(second);
  }

  /** The last jump back to `pc` from before `end`. */
  jumpBackTo(pc: number, end: number): number | undefined {
    return this.jumpsTo(pc).findLast((source) => source >= pc && source < end);
  }

  /** Whether `pc` starts the pair of instructions that turns a condition into false or true. */
  isBooleanPair(pc: number): boolean {
    const [first, second] = [this.code[pc], this.code[pc + 1]];
    if (first?.op !== 'LOADBOOL' || second?.op !== 'LOADBOOL') return false;
    return first.a === second.a && !first.b && !!first.c && !!second.b && !second.c;
  }

  /** Where the forward jumps from the test at `start` on have all arrived, unless one comes from elsewhere or goes back. */
  endOfBranches(start: number, limit: number): number | undefined {
    let end = start + 2;
    for (let pc = start; pc < end; pc++) {
      this.spend(1);
      const { op, b, c } = this.code[pc];
      if (op === 'JMP') end = b > pc ? Math.max(end, b) : Infinity;
      if (op === 'JMP' && this.isBooleanPair(b)) end = Math.max(end, b + 2);
      if (op === 'JMP' && this.isBooleanPair(b - 1)) end = Math.max(end, b + 1);
      if (op === 'LOADBOOL' && c) end = Math.max(end, pc + 2);
      const isStatement = op === 'SETGLOBAL' || op === 'RETURN' || (op === 'CALL' && c === 1);
      if (end > limit || isStatement || (pc > start && this.jumpsTo(pc)[0] < start)) return undefined;
    }
    return end;
  }
}
