import type { LuaFunction } from '../chunk';
import type { Registers } from './registers';

/** Tells which way round the comparisons of one function were written. */
export class ComparisonOrder {
  private earlyConstants?: Set<number>;

  constructor(
    private readonly source: LuaFunction,
    private readonly registers: Registers,
    private readonly isOld: boolean,
  ) {}

  /** `a > b` is compiled as `b < a`. The order of the registers, or else of the constants, tells which was written. */
  wasWrittenSwapped(at: number, left: number, right: number): boolean {
    const { registers } = this;
    if (left >= 0 && right >= 0) return left > right && !registers.isLocal(right);
    if (left < 0 && right < 0) return left < right;
    return left < 0 !== this.hasEarlyConstant(at);
  }

  /** Whether a constant that is first used here comes before one that is used earlier, and so stood earlier in the source. */
  private hasEarlyConstant(at: number): boolean {
    // Lua 5.0 moves the condition of a `while`, so its order tells nothing.
    if (this.isOld) return false;
    if (!this.earlyConstants) {
      this.earlyConstants = new Set();
      const seen = new Set<number>();
      let latest = 0;
      for (const [pc, { b, c }] of this.source.code.entries()) {
        const used = Math.min(b, c);
        if (used < 0 && used > latest && !seen.has(used)) this.earlyConstants.add(pc);
        seen.add(b).add(c);
        latest = Math.min(latest, used);
      }
    }
    return this.earlyConstants.has(at);
  }
}
