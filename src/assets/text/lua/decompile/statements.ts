import type { Local, LuaFunction } from '../chunk';
import { isTest } from '../instructions';
import { isName } from '../literals';
import { type Branch, joinBranches } from './conditions';
import { type Expression, functionText, giveUp, indent, index, listOf, literal } from './expressions';
import { assignedValues } from './registers';
import { type Result, type Session, type Surroundings, ValueReader } from './values';

interface Block {
  /** Just after its last instruction. */
  end: number;
  /** Where a `break` leads. */
  exit?: number;
  /** The start of a loop that has been opened already. */
  head?: number;
  /** Set for the body of a `repeat`, which ends with this jump back. */
  repeatsTo?: number;
}

interface Statement {
  text: string;
  /** `return` and `break` have to end their block. */
  endsBlock?: boolean;
  /** For a block that is nothing but this `if`, which can then be an `elseif`. */
  isIf?: boolean;
  isUntil?: boolean;
}

const FUNCTION_NAME = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/;

/** Reads the statements of one function. Every jump has to fit one of Lua's structures, or it gives up. */
export class StatementReader {
  private readonly values: ValueReader;

  constructor(
    private readonly source: LuaFunction,
    surroundings: Surroundings,
    private readonly session: Session,
  ) {
    this.values = new ValueReader(source, surroundings, session);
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
  private declare(count: number): Local[] {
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
  private readBranchBody(block: Block): Statement[] {
    const statements = this.readBlock(block);
    this.expectNoValues();
    return statements;
  }

  private expectNoValues(): void {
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
    const back = start === block.head ? undefined : this.loopBackTo(start, block);
    if (back !== undefined) return [this.readLoop(back)];

    const stored = values.readValues(block.end);
    if (stored) return [this.readAssignment(block, stored)];
    if (values.pc >= block.end || (values.pc > start && this.comingLocal())) return [];

    const { op, a, b, c } = values.instruction;
    if (isTest(values.instruction)) return [this.readConditional(start, block)];
    if (values.pc === 0 && op === 'RETURN') registers.fillWithNil(a + b - 1);
    switch (op) {
      case 'MOVE':
      case 'SETGLOBAL':
      case 'SETUPVAL':
      case 'SETTABLE':
        return [this.readAssignment(block)];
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
        return [this.readNumericFor(values.pc + 1, b)];
      case 'SUB':
        return [this.readNumericFor(values.pc + 2, this.source.code[values.pc + 1].b)];
      case 'TFORPREP':
        return [this.readGenericFor(b)];
      case 'JMP':
        return [this.readJump(b, block)];
      default:
        return giveUp(`it has a ${op} where none fits`);
    }
  }

  /** The jump that ends a loop which starts at `pc`. The condition of a `repeat` may have several jumps back. */
  private loopBackTo(pc: number, { end, repeatsTo }: Block): number | undefined {
    const { flow } = this.values;
    if (pc !== repeatsTo) return flow.jumpBackTo(pc, end);
    return flow.jumpsTo(pc).findLast((source) => source >= pc && source < end && flow.isPlainJump(source));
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

  /** Several variables are stored from the last to the first, once all values are there. */
  private readAssignment({ end }: Block, stored?: Result): Statement {
    const { values } = this;
    const { registers } = values;
    const targets = stored ? [registers.localAt(stored.register)] : [];
    const given = stored ? [stored.value as Expression] : [];
    // A nil that was written goes straight into a table or a local, and one that fills up the values does not.
    const { op: firstOp, c: firstValue } = values.instruction;
    const mayBeFilledUp = !stored && (firstOp === 'MOVE' || (firstOp === 'SETTABLE' && firstValue >= 0));
    const takeValue = (operand: number): void => {
      // Only the last value is stored from where it is. The others were copied, before anything was changed.
      const isCopied = operand >= 0 && !registers.isLocal(operand);
      if (!isCopied && given.length > 0) giveUp('it computes a value that it never uses');
      if (values.pc === 0) registers.fillWithNil(operand + 1);
      given.push(isCopied ? registers.takeAny(operand) : values.take(operand));
    };
    while (targets.length === 0 || registers.pending.length > 0) {
      const { op, a, b, c } = values.instruction;
      if (values.pc >= end || (targets.length > 0 && this.source.isStripped))
        giveUp('it computes a value that it never uses');
      takeValue(op === 'SETTABLE' ? c : op === 'MOVE' ? b : a);
      if (op === 'SETTABLE') {
        const key = values.take(b, true);
        targets.push(index(values.take(a, true), key).text);
      } else if (op === 'SETGLOBAL') targets.push(values.globalAt(b));
      else if (op === 'SETUPVAL') targets.push(values.upvalueAt(b));
      else if (op === 'MOVE') targets.push(registers.localAt(a));
      else giveUp('it computes a value that it never uses');
      values.pc++;
    }
    const { closure } = given[0];
    if (!closure || targets.length > 1 || !FUNCTION_NAME.test(targets[0]))
      return {
        text: `${targets.reverse().join(', ')} = ${(mayBeFilledUp ? joinWithoutNils : joinValues)(given.reverse())}`,
      };
    const isMethod = closure.parameters[0] === 'self' && targets[0].includes('.');
    const name = isMethod ? targets[0].replace(/\.(?=\w+$)/, ':') : targets[0];
    return { text: functionText(name, closure.parameters.slice(Number(isMethod)), closure.body) };
  }

  /** The longest run of branches, from the test at `pc` on, of which `join` makes something. */
  private readCondition<T>(start: number, end: number, join: (branches: Branch[]) => T | undefined): T | undefined {
    const { values } = this;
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
  private joined(branches: Branch[], whenTrue: number, whenFalse: number): string | undefined {
    const { flow, spend } = this.values;
    const fallsTrue = whenTrue === branches[branches.length - 1].end;
    const areSame = (first: number, second: number): boolean => (spend(1), flow.areSame(first, second));
    return joinBranches(branches, { whenTrue, whenFalse, fallsTrue }, areSame)?.text;
  }

  /** The place in a block that a jump from just before `from` stands for. */
  private landingOf(target: number, from: number, { end }: Block): number | undefined {
    const { flow, spend } = this.values;
    const isInside = target >= from && target <= end;
    if (!isInside && flow.areSame(target, end)) return end;
    if (isInside) {
      // A jump to a `while` of Lua 5.0 has been led on to its condition, which stands at its end.
      const opening = flow.jumpsTo(target).find((pc) => pc >= from && this.oldLoopEnd(pc, end) !== undefined);
      return opening ?? target;
    }
    spend(end - from);
    for (let pc = end - 1; pc >= from; pc--) if (flow.isPlainJump(pc) && flow.areSame(pc, target)) return pc;
    return undefined;
  }

  private readConditional(start: number, block: Block): Statement {
    const { values } = this;
    const found = this.readCondition(start, block.end, (branches) => {
      const { target, end } = branches[branches.length - 1];
      const isUntil = end === block.end && block.repeatsTo !== undefined;
      const landing = isUntil ? block.repeatsTo : this.landingOf(target, end, block);
      const condition = landing === undefined ? undefined : this.joined(branches, end, landing);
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
    if (!this.session.isOld && code[target].op === 'TFORLOOP' && values.registers.pending.length > 0)
      return this.readGenericFor(target);
    this.expectNoValues();
    const loopEnd = this.oldLoopEnd(values.pc, block.end);
    if (loopEnd !== undefined) return this.readOldWhile(target, loopEnd);
    values.pc++;
    if (block.exit !== undefined && values.flow.areSame(target, block.exit)) return { text: 'break', endsBlock: true };
    const end = this.landingOf(target, values.pc, block) ?? giveUp('a jump fits none of the structures of Lua');
    return { text: `if false then\n${indent(textOf(this.readBranchBody({ end, exit: block.exit })))}end` };
  }

  /** A `while` or a `repeat` that starts at `pc` and ends with the jump at `back`. */
  private readLoop(back: number): Statement {
    const { values } = this;
    const { pc: head } = values;
    const exit = back + 1;
    this.expectNoValues();
    if (!values.flow.isPlainJump(back)) {
      const body = this.readBranchBody({ end: exit, exit, repeatsTo: head });
      const until = body.pop();
      if (!until?.isUntil) giveUp('a loop has no condition');
      return { text: `repeat\n${indent(textOf(body))}${until.text}` };
    }
    const condition = values.attempt(() => {
      if (values.readValues(back)) return undefined;
      return this.readCondition(head, back, (branches) => this.joined(branches, values.pc, exit));
    });
    const body = this.readBranchBody({ end: back, exit, head });
    values.pc = exit;
    return { text: `while ${condition ?? 'true'} do\n${indent(textOf(body))}end` };
  }

  /** Lua 5.0 starts a `while` with a jump to its condition, which follows the body. Gives where such a loop ends. */
  private oldLoopEnd(pc: number, end: number): number | undefined {
    const { flow } = this.values;
    if (!this.session.isOld || !flow.isPlainJump(pc)) return undefined;
    const target = this.source.code[pc].b;
    const back = flow.jumpBackTo(pc + 1, end);
    return back !== undefined && target > pc && back >= target ? back + 1 : undefined;
  }

  private readOldWhile(conditionStart: number, exit: number): Statement {
    const { values } = this;
    const bodyStart = ++values.pc;
    const body = this.readBranchBody({ end: conditionStart, exit });
    const isEndless = conditionStart === exit - 1;
    const condition = isEndless
      ? 'true'
      : !values.readValues(exit) &&
        this.readCondition(conditionStart, exit, (branches) =>
          values.pc === exit ? this.joined(branches, bodyStart, exit) : undefined,
        );
    values.pc = exit;
    return { text: `while ${condition || giveUp('a loop has no condition')} do\n${indent(textOf(body))}end` };
  }

  private readNumericFor(bodyStart: number, last: number): Statement {
    const { values, session } = this;
    const { a: base } = values.instruction;
    const { op, a, b } = this.source.code[last];
    if (op !== 'FORLOOP' || a !== base || b !== bodyStart) giveUp('a loop does not end as it starts');
    const limits = values.registers.takeList(base, 3);
    const texts = limits.slice(0, limits[2].literal?.value === 1 ? 2 : 3).map(({ text }) => text);
    const [locals, body] = this.readForBody(base, session.isOld ? 3 : 4, bodyStart, last, last + 1);
    const name = namesOf([locals[session.isOld ? 0 : 3]]);
    return { text: `for ${name} = ${texts.join(', ')} do\n${indent(body)}end` };
  }

  private readGenericFor(last: number): Statement {
    const { values, session } = this;
    const { registers } = values;
    const [{ op, a: base, c: named }, back] = this.source.code.slice(last, last + 2);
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
    this.expectNoValues();
    if (base !== values.registers.locals.length || end < start) giveUp('a loop does not end as it starts');
    const locals = this.declare(count);
    values.pc = start;
    const body = textOf(this.readBranchBody({ end, exit }));
    values.registers.locals.length = base;
    values.pc = exit;
    return [locals, body];
  }
}

const isNil = ({ literal }: Expression): boolean => literal !== undefined && literal.value === undefined;

const joinValues = (values: readonly Expression[]): string =>
  assignedValues(values)
    .map(({ text }) => text)
    .join(', ');

/** Leaves out the nils at the end, which Lua fills in. */
function joinWithoutNils(values: readonly Expression[]): string {
  const own = assignedValues(values);
  const count = Math.max(1, own.findLastIndex((value) => !isNil(value)) + 1);
  return count < own.length ? listOf(own.slice(0, count)) : joinValues(values);
}

const namesOf = (locals: readonly Local[]): string =>
  locals.map(({ name }) => (isName(name) ? name : giveUp('a local has no name'))).join(', ');

function textOf(statements: readonly Statement[]): string {
  const texts = statements.map(({ text, endsBlock }, at) => {
    const next = statements[at + 1];
    if (endsBlock && next) return `do ${text} end${next.text.startsWith('(') ? ';' : ''}`;
    // Lua would take a parenthesis at the start of a line for a call.
    if (next?.text.startsWith('(')) return `${text};`;
    return next && (isFunction(text) || isFunction(next.text)) ? `${text}\n` : text;
  });
  return texts.join('\n');
}

const isFunction = (text: string): boolean => text.startsWith('function ') || text.startsWith('local function ');
