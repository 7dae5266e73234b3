import type { Local } from '../chunk';
import { conditionText, readCondition } from './branches';
import { giveUp, indent } from './expressions';
import { joinWithoutNils, namesOf, type Statement, textOf } from './statement-text';
import type { Decompiler, ValueReader } from './values';

export interface Block {
  /** Just after its last instruction. */
  end: number;
  /** Where a `break` leads. */
  exit?: number;
  /** The start of a loop that has been opened already. */
  head?: number;
  /** Set for the body of a `repeat`, which ends with this jump back. */
  repeatsTo?: number;
}

/** What a loop needs from the reader of the block around it. */
interface BlockReader {
  readBranchBody(block: Block): Statement[];
  expectNoValues(): void;
  declare(count: number): Local[];
}

/** Finds and reads the `while`, `repeat` and `for` loops of one function. */
export class LoopReader {
  constructor(
    private readonly values: ValueReader,
    private readonly session: Decompiler,
    private readonly blocks: BlockReader,
  ) {}

  /** The jump that ends a loop which starts at `pc`. The condition of a `repeat` may have several jumps back. */
  loopBackTo(pc: number, { end, repeatsTo }: Block): number | undefined {
    const { flow } = this.values;
    if (pc !== repeatsTo) return flow.jumpBackTo(pc, end);
    return flow.jumpsTo(pc).findLast((source) => source >= pc && source < end && flow.isPlainJump(source));
  }

  /** A `while` or a `repeat` that starts at `pc` and ends with the jump at `back`. */
  readLoop(back: number): Statement {
    const { values } = this;
    const { pc: head } = values;
    const exit = back + 1;
    this.blocks.expectNoValues();
    if (!values.flow.isPlainJump(back)) {
      const body = this.blocks.readBranchBody({ end: exit, exit, repeatsTo: head });
      const until = body.pop();
      if (!until?.isUntil) giveUp('a loop has no condition');
      return { text: `repeat\n${indent(textOf(body))}${until.text}` };
    }
    const condition = values.attempt(() => {
      if (values.readValues(back)) return undefined;
      return readCondition(values, head, back, (branches) => conditionText(values, branches, values.pc, exit));
    });
    const body = this.blocks.readBranchBody({ end: back, exit, head });
    values.pc = exit;
    return { text: `while ${condition ?? 'true'} do\n${indent(textOf(body))}end` };
  }

  /** Lua 5.0 starts a `while` with a jump to its condition, which follows the body. Gives where such a loop ends. */
  oldLoopEnd(pc: number, end: number): number | undefined {
    const { flow } = this.values;
    if (!this.session.isOld || !flow.isPlainJump(pc)) return undefined;
    const target = this.values.source.code[pc].b;
    const back = flow.jumpBackTo(pc + 1, end);
    return back !== undefined && target > pc && back >= target ? back + 1 : undefined;
  }

  readOldWhile(conditionStart: number, exit: number): Statement {
    const { values } = this;
    const bodyStart = ++values.pc;
    const body = this.blocks.readBranchBody({ end: conditionStart, exit });
    const isEndless = conditionStart === exit - 1;
    const condition = isEndless
      ? 'true'
      : !values.readValues(exit) &&
        readCondition(values, conditionStart, exit, (branches) =>
          values.pc === exit ? conditionText(values, branches, bodyStart, exit) : undefined,
        );
    values.pc = exit;
    return { text: `while ${condition || giveUp('a loop has no condition')} do\n${indent(textOf(body))}end` };
  }

  readNumericFor(bodyStart: number, last: number): Statement {
    const { values, session } = this;
    const { a: base } = values.instruction;
    const { op, a, b } = this.values.source.code[last];
    if (op !== 'FORLOOP' || a !== base || b !== bodyStart) giveUp('a loop does not end as it starts');
    const limits = values.registers.takeList(base, 3);
    const texts = limits.slice(0, limits[2].literal?.value === 1 ? 2 : 3).map(({ text }) => text);
    const [locals, body] = this.readForBody(base, session.isOld ? 3 : 4, bodyStart, last, last + 1);
    const name = namesOf([locals[session.isOld ? 0 : 3]]);
    return { text: `for ${name} = ${texts.join(', ')} do\n${indent(body)}end` };
  }

  readGenericFor(last: number): Statement {
    const { values, session } = this;
    const { registers } = values;
    const [{ op, a: base, c: named }, back] = this.values.source.code.slice(last, last + 2);
    const bodyStart = values.pc + 1;
    if (op !== 'TFORLOOP' || back?.op !== 'JMP' || !values.flow.areSame(back.b, bodyStart))
      giveUp('a loop does not end as it starts');
    const hidden = session.isOld ? 2 : 3;
    const count = session.isOld ? hidden + named : hidden;
    const given = Array.from({ length: count }, (_, at) => registers.takeAny(base + count - 1 - at)).reverse();
    const texts = joinWithoutNils(given);
    const [locals, body] = this.readForBody(base, hidden + named, bodyStart, last, last + 2);
    return { text: `for ${namesOf(locals.slice(hidden))} in ${texts} do\n${indent(body)}end` };
  }

  private readForBody(base: number, count: number, start: number, end: number, exit: number): [Local[], string] {
    const { values } = this;
    this.blocks.expectNoValues();
    if (base !== values.registers.locals.length || end < start) giveUp('a loop does not end as it starts');
    const locals = this.blocks.declare(count);
    values.pc = start;
    const body = textOf(this.blocks.readBranchBody({ end, exit }));
    values.registers.locals.length = base;
    values.pc = exit;
    return [locals, body];
  }
}
