import type { Local, LuaFunction } from '../chunk';
import { isTest } from '../instructions';
import { isName } from '../literals';
import { readAssignment } from './assignments';
import { conditionText, readCondition } from './branches';
import { functionText, giveUp, indent, listOf, literal } from './expressions';
import { type Block, LoopReader } from './loops';
import { isNil, joinValues, type Statement, textOf } from './statement-text';
import { type Decompiler, type Surroundings, ValueReader } from './values';

/** Reads the statements of one function. Every jump has to fit one of Lua's structures, or it gives up. */
export class StatementReader {
  private readonly values: ValueReader;
  private readonly loops: LoopReader;

  constructor(
    private readonly source: LuaFunction,
    surroundings: Surroundings,
    private readonly decompiler: Decompiler,
  ) {
    this.values = new ValueReader(source, surroundings, decompiler);
    this.loops = new LoopReader(this.values, decompiler, this);
  }

  readFunction(): string {
    const { source, values } = this;
    const { op, b } = source.code.at(-1) ?? {};
    if (op !== 'RETURN' || b !== 1) giveUp('its code does not end');
    this.declare(source.parameterCount + Number(source.hasArg));
    const body = this.readBlock({ end: source.code.length - 1 });
    if (values.nextLocal < source.locals.length) giveUp('a local starts inside a statement');
    return textOf(body);
  }

  /** Brings the next locals into scope. */
  declare(count: number): Local[] {
    const { values } = this;
    const locals = this.source.locals.slice(values.nextLocal, (values.nextLocal += count));
    if (locals.length < count) giveUp('its locals have no names');
    values.registers.locals.push(...locals);
    return locals;
  }

  private readBlock(block: Block): Statement[] {
    const { values } = this;
    const { registers } = values;
    const outer = registers.locals.length;
    const statements: Statement[] = [];
    for (;;) {
      const local = this.comingLocal();
      // A local that outlives the block has been started by the instruction that ends it, and belongs to what follows.
      if (local && local.end <= block.end) statements.push(this.readLocals(local, block));
      else if (values.pc >= block.end) break;
      else statements.push(...this.readStatement(block));
    }
    if (values.pc !== block.end) giveUp('a jump lands inside a statement');
    registers.locals.length = outer;
    return statements;
  }

  /** A jump may go only where no value is waiting. */
  readBranchBody(block: Block): Statement[] {
    const statements = this.readBlock(block);
    this.expectNoValues();
    return statements;
  }

  expectNoValues(): void {
    if (this.values.registers.pending.length > 0) giveUp('it computes a value that it never uses');
  }

  private comingLocal(): Local | undefined {
    const local = this.source.locals[this.values.nextLocal];
    return local?.start === this.values.pc && !local.name.startsWith('(') ? local : undefined;
  }

  private readLocals(first: Local, block: Block): Statement {
    const { values, source } = this;
    const { registers } = values;
    const isClosed = source.code[first.end]?.op === 'CLOSE';
    const endsWithBlock =
      first.end === block.end || (isClosed && first.end === block.end - 1 && block.end < source.code.length - 1);
    if (!endsWithBlock) {
      if (first.end < values.pc) giveUp('a local ends before it starts');
      const body = this.readBlock({ ...block, end: first.end, repeatsTo: undefined });
      return { text: `do\n${indent(textOf(body))}end` };
    }

    let count = 0;
    const isAlike = (local?: Local): boolean => local?.start === first.start && local.end === first.end;
    while (isAlike(source.locals[values.nextLocal + count])) count++;
    const base = registers.locals.length;
    if (values.pc === 0) registers.fillWithNil(base + count);
    const given = Array.from({ length: count }, (_, at) => registers.takeAny(base + count - 1 - at)).reverse();
    const names = this.declare(count).map(({ name }) => (isName(name) ? name : giveUp('a local has no name')));
    const { closure } = given[0];
    if (closure && count === 1 && (closure.capturesItself || !new RegExp(`\\b${names[0]}\\b`).test(closure.body)))
      return { text: `local ${functionText(names[0], closure.parameters, closure.body)}` };
    if (closure?.capturesItself) giveUp('it captures a variable that has no name');
    const texts = given.every(isNil) ? '' : ` = ${joinValues(given)}`;
    return { text: `local ${names.join(', ')}${texts}` };
  }

  /** Gives nothing where it has only read values, which a later statement uses. */
  private readStatement(block: Block): Statement[] {
    const { values } = this;
    const { registers, pc: start } = values;
    const back = start === block.head ? undefined : this.loops.loopBackTo(start, block);
    if (back !== undefined) return [this.loops.readLoop(back)];

    const stored = values.readValues(block.end);
    if (stored) return [readAssignment(values, block.end, stored)];
    if (values.pc >= block.end || (values.pc > start && this.comingLocal())) return [];

    const { op, a, b, c } = values.instruction;
    if (isTest(values.instruction)) return [this.readConditional(start, block)];
    if (values.pc === 0 && op === 'RETURN') registers.fillWithNil(a + b - 1);
    switch (op) {
      case 'MOVE':
      case 'SETGLOBAL':
      case 'SETUPVAL':
      case 'SETTABLE':
        return [readAssignment(values, block.end)];
      case 'LOADNIL':
        return this.readNils(a, b);
      case 'CALL':
        return [this.finish({ text: values.takeCall(a, b) }, c === 1 ? 1 : 0)];
      case 'TAILCALL':
        if (this.source.code[values.pc + 1]?.op !== 'RETURN') giveUp('a tail call has no return');
        return [this.finish({ text: `return ${values.takeCall(a, b)}`, endsBlock: true }, 2)];
      case 'RETURN':
        return [
          this.finish(
            { text: `return ${listOf(registers.takeList(a, b ? b - 1 : undefined))}`.trimEnd(), endsBlock: true },
            1,
          ),
        ];
      case 'CLOSE':
        values.pc++;
        return [];
      case 'FORPREP':
        return [this.loops.readNumericFor(values.pc + 1, b)];
      case 'SUB':
        return [this.loops.readNumericFor(values.pc + 2, this.source.code[values.pc + 1].b)];
      case 'TFORPREP':
        return [this.loops.readGenericFor(b)];
      case 'JMP':
        return [this.readJump(b, block)];
      default:
        return giveUp(`it has a ${op} where none fits`);
    }
  }

  private finish(statement: Statement, instructions: number): Statement {
    this.expectNoValues();
    this.values.pc += instructions;
    return statement;
  }

  /** The compiler joins the nils of neighbouring registers, even across statements. */
  private readNils(first: number, last: number): Statement[] {
    const { registers, pc } = this.values;
    this.expectNoValues();
    const statements: Statement[] = [];
    for (let register = first; register <= last; register++) {
      if (registers.isLocal(register)) statements.push({ text: `${registers.localAt(register)} = nil` });
      else registers.push(register, pc, literal(undefined));
    }
    this.values.pc++;
    return statements;
  }

  /** The place in a block that a jump from just before `from` stands for. */
  private landingOf(target: number, from: number, { end }: Block): number | undefined {
    const { flow, spend } = this.values;
    const isInside = target >= from && target <= end;
    if (!isInside && flow.areSame(target, end)) return end;
    if (isInside) {
      // A jump to a `while` of Lua 5.0 has been led on to its condition, which stands at its end.
      const opening = flow.jumpsTo(target).find((pc) => pc >= from && this.loops.oldLoopEnd(pc, end) !== undefined);
      return opening ?? target;
    }
    spend(end - from);
    for (let pc = end - 1; pc >= from; pc--) if (flow.isPlainJump(pc) && flow.areSame(pc, target)) return pc;
    return undefined;
  }

  private readConditional(start: number, block: Block): Statement {
    const { values } = this;
    const found = readCondition(values, start, block.end, (branches) => {
      const { target, end } = branches[branches.length - 1];
      const isUntil = end === block.end && block.repeatsTo !== undefined;
      const landing = isUntil ? block.repeatsTo : this.landingOf(target, end, block);
      const condition = landing === undefined ? undefined : conditionText(values, branches, end, landing);
      return condition === undefined ? undefined : { condition, landing: landing as number, isUntil };
    });
    if (!found) giveUp('a condition fits none of the structures of Lua');
    const { condition, landing, isUntil } = found;
    if (isUntil) return { text: `until ${condition}`, isUntil };

    const elseEnd = this.elseEndOf(landing, block);
    const inner = { exit: block.exit };
    const body = this.readBranchBody({ ...inner, end: elseEnd === undefined ? landing : landing - 1 });
    const head = `if ${condition} then\n${indent(textOf(body))}`;
    if (elseEnd === undefined) return { text: `${head}end`, isIf: true };
    values.pc++;
    const other = this.readBranchBody({ ...inner, end: elseEnd });
    const rest = other.length === 1 && other[0].isIf ? other[0].text : `\n${indent(textOf(other))}end`;
    return { text: `${head}else${rest}`, isIf: true };
  }

  /** Where the `else` that starts at `landing` ends, if the jump before it is one over an `else`. */
  private elseEndOf(landing: number, block: Block): number | undefined {
    const { flow, pc } = this.values;
    if (landing <= pc || !flow.isPlainJump(landing - 1)) return undefined;
    const target = this.source.code[landing - 1].b;
    const isOwnLoop = target >= pc && target < landing;
    if (isOwnLoop || (block.exit !== undefined && flow.areSame(target, block.exit))) return undefined;
    return this.landingOf(target, landing, block);
  }

  private readJump(target: number, block: Block): Statement {
    const { values } = this;
    const { code } = this.source;
    if (!this.decompiler.isOld && code[target].op === 'TFORLOOP' && values.registers.pending.length > 0)
      return this.loops.readGenericFor(target);
    this.expectNoValues();
    const loopEnd = this.loops.oldLoopEnd(values.pc, block.end);
    if (loopEnd !== undefined) return this.loops.readOldWhile(target, loopEnd);
    values.pc++;
    if (block.exit !== undefined && values.flow.areSame(target, block.exit)) return { text: 'break', endsBlock: true };
    const end = this.landingOf(target, values.pc, block) ?? giveUp('a jump fits none of the structures of Lua');
    return { text: `if false then\n${indent(textOf(this.readBranchBody({ end, exit: block.exit })))}end` };
  }
}
