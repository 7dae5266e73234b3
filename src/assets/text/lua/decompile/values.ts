import type { LuaFunction } from '../chunk';
import { ARITHMETIC, type Instruction, isTest } from '../instructions';
import { isName } from '../literals';
import { readChoiceUpTo } from './choices';
import { ComparisonOrder } from './comparisons';
import { type Branch, type Condition, negated, truthOf } from './conditions';
import {
  binary,
  type Expression,
  functionText,
  giveUp,
  index,
  listOf,
  literal,
  NotDecompilable,
  operand,
  Precedence,
  prefix,
  unary,
} from './expressions';
import { Flow } from './flow';
import { type OpenTable, Registers, type Result } from './registers';

/** What a function knows of those around it. */
export interface Surroundings {
  upvalues: readonly string[];
  names: ReadonlySet<string>;
}

/** What the functions of one file share. */
export interface Decompiler {
  isOld: boolean;
  /** Counts text towards the limit of the source's size. */
  count(characters: number): void;
  decompile(inner: LuaFunction, surroundings: Surroundings): { parameters: string[]; body: string };
}

const UNARY = { UNM: '-', NOT: 'not ', LEN: '#' } as const;
/** Reading a condition tries several ways, and a crafted file could make those endless. */
const STEPS_PER_INSTRUCTION = 200;
const LEAST_STEPS = 20_000;

/** Reads the expressions of one function, from `pc` on. */
export class ValueReader {
  pc = 0;
  /** Of the locals, the first that has not been declared. */
  nextLocal = 0;
  readonly registers: Registers;
  readonly flow: Flow;
  private steps: number;
  /** Tables from before this place get no more items, since the code being read may be skipped. */
  private branchesFrom = -1;
  private readonly notValues = new Set<number>();
  private readonly closures = new Map<LuaFunction, { pc: number; value: Expression }>();
  private readonly comparisons: ComparisonOrder;

  constructor(
    readonly source: LuaFunction,
    private readonly surroundings: Surroundings,
    private readonly decompiler: Decompiler,
  ) {
    this.steps = LEAST_STEPS + source.code.length * STEPS_PER_INSTRUCTION;
    this.registers = new Registers(surroundings.names);
    this.flow = new Flow(source.code, this.spend);
    this.comparisons = new ComparisonOrder(source, this.registers, decompiler.isOld);
  }

  readonly spend = (steps: number): void => {
    this.steps -= steps;
    if (this.steps < 0) throw new RangeError('its conditions are too involved');
  };

  get instruction(): Instruction {
    return this.source.code[this.pc] ?? giveUp('its code does not end');
  }

  /** Runs `read`, and takes back all that it did unless it gives something. */
  attempt<T>(read: () => T | undefined): T | undefined {
    const { pc, branchesFrom } = this;
    const pending = this.registers.pending.slice();
    this.branchesFrom = pc;
    try {
      const result = read();
      if (result !== undefined) return result;
    } catch (error) {
      if (!(error instanceof NotDecompilable)) throw error;
    } finally {
      this.branchesFrom = branchesFrom;
    }
    this.pc = pc;
    this.registers.pending = pending;
    return undefined;
  }

  /** A constant, or a register that is thereby used up. */
  take(operand: number, inAnyOrder = false): Expression {
    if (this.pc === 0) this.registers.fillWithNil(operand + 1);
    if (operand >= 0) return this.registers.take(operand, inAnyOrder);
    const value = literal(this.source.constants[~operand]);
    this.decompiler.count(value.text.length);
    return value;
  }

  /** Two operands, of which either may have been computed first. */
  private takeBoth(left: number, right: number, inAnyOrder = false): [Expression, Expression] {
    const second = this.take(right, inAnyOrder);
    return [this.take(left, inAnyOrder), second];
  }

  globalAt(constant: number): string {
    const name = this.registers.global(this.source.constants[~constant]);
    this.decompiler.count(name.length);
    return name;
  }

  upvalueAt(number: number): string {
    return this.registers.visible(this.surroundings.upvalues[number]);
  }

  /** Reads on while values are computed, and stops before a statement or a branch. Gives a value that is meant for a local. */
  readValues(end: number): Result | undefined {
    const start = this.pc;
    while (this.pc < end && (this.pc === start || this.source.locals[this.nextLocal]?.start !== this.pc)) {
      // A loop starts with a statement, and a branch arrives between the operands of a condition.
      if (this.pc > start && this.registers.pending.length === 0) return undefined;
      const { pc } = this;
      this.spend(1);
      const result = isTest(this.instruction) ? this.readChoice(end) : this.readInstruction();
      if (result === undefined) return undefined;
      if (result === 'done') continue;
      if (this.registers.isLocal(result.register)) return result;
      if (pc === 0) this.registers.fillWithNil(result.register);
      this.registers.push(result.register, pc, result.value);
    }
    return undefined;
  }

  /** Gives nothing, and stays where it is, if the instruction is no part of an expression. */
  private readInstruction(): Result | 'done' | undefined {
    const result = this.resultOf(this.instruction);
    if (result) this.pc++;
    return result;
  }

  private resultOf({ op, a, b, c }: Instruction): Result | 'done' | undefined {
    const { registers } = this;
    const into = (value: Result['value']): Result => ({ register: a, value });
    switch (op) {
      case 'MOVE':
        // A move into a local is a store, and may be one of several.
        return registers.isLocal(a) && !registers.isLocal(b) && this.branchesFrom < 0 ? undefined : into(this.take(b));
      case 'LOADK':
        return into(this.take(b));
      case 'LOADBOOL':
        return c ? undefined : into(literal(b !== 0));
      case 'LOADNIL':
        if (a === b) return into(literal(undefined));
        return registers.isLocal(a)
          ? undefined
          : this.pushAll(a, Array(Math.max(0, b - a + 1)).fill(literal(undefined)));
      case 'GETUPVAL':
        return into(prefix(this.upvalueAt(b)));
      case 'GETGLOBAL':
        return into(prefix(this.globalAt(b)));
      case 'GETTABLE':
        return into(index(...this.takeBoth(b, c)));
      case 'NEWTABLE':
        return registers.isLocal(a)
          ? undefined
          : into({ items: [], listed: 0, hasOnlyBrackets: this.decompiler.isOld && c === 0 });
      case 'SETTABLE':
        return this.addField(a, b, c);
      case 'SETLIST':
        return this.addItems(a, b, c);
      case 'DATA':
        return 'done';
      case 'SELF': {
        const [object, key] = this.takeBoth(b, c);
        if (!isName(key.literal?.value)) giveUp('it calls a method whose name source cannot state');
        const method = prefix(`${operand(object, Precedence.prefix)}:${key.literal?.value}`);
        return this.pushAll(a, [
          { ...method, standsFor: 'object' },
          { ...method, standsFor: 'object' },
        ]);
      }
      case 'ADD':
      case 'SUB':
      case 'MUL':
      case 'DIV':
      case 'MOD':
      case 'POW':
        return this.startsOldLoop() ? undefined : into(binary(ARITHMETIC[op], ...this.takeBoth(b, c)));
      case 'UNM':
      case 'NOT':
      case 'LEN':
        return into(unary(UNARY[op], this.take(b)));
      case 'CONCAT':
        if (c <= b) giveUp('it joins nothing');
        return into(registers.takeList(b, c - b + 1).reduceRight((right, left) => binary('..', left, right)));
      case 'CALL':
        return c === 1 ? undefined : this.pushResults(a, prefix(this.takeCall(a, b)), c ? c - 1 : Infinity);
      case 'VARARG':
        if (b === 1) giveUp('it takes no value of ...');
        return this.pushResults(a, { text: '...', precedence: Precedence.atom }, b ? b - 1 : Infinity);
      case 'CLOSURE':
        return into(this.readClosure(a, this.source.functions[b]));
      default:
        return undefined;
    }
  }

  /** In Lua 5.0, a numeric `for` starts with a subtraction and a jump to its last instruction. */
  startsOldLoop(): boolean {
    const { code } = this.source;
    const [{ op, a, b, c }, jump] = [this.instruction, code[this.pc + 1]];
    if (!this.decompiler.isOld || op !== 'SUB' || b !== a || c !== a + 2 || jump?.op !== 'JMP') return false;
    return code[jump.b].op === 'FORLOOP' && code[jump.b].b === this.pc + 2;
  }

  private pushAll(first: number, values: readonly Expression[]): 'done' {
    if (this.pc === 0) this.registers.fillWithNil(first);
    values.forEach((value, at) => this.registers.push(first + at, this.pc, value));
    return 'done';
  }

  private pushResults(register: number, call: Expression, results: number): Result | 'done' {
    const value = { ...call, results };
    if (results === 1) return { register, value };
    const further = Array(results === Infinity ? 0 : results - 1).fill({ ...call, standsFor: 'result' });
    return this.pushAll(register, [value, ...further]);
  }

  /** `size` is one more than the number of arguments, or 0 if they end with all results of a call. */
  takeCall(register: number, size: number): string {
    const { registers } = this;
    const callee = registers.find(register)?.value;
    const isMethod = callee && 'standsFor' in callee && callee.standsFor === 'object';
    const first = register + (isMethod ? 2 : 1);
    const values = registers.takeList(first, size ? register + size - first : undefined);
    if (isMethod) registers.takeAny(register + 1);
    const name = operand(isMethod ? registers.takeAny(register) : this.take(register), Precedence.prefix);
    return `${name}(${listOf(values)})`;
  }

  private openTableAt(register: number): OpenTable | undefined {
    const { value, pc = 0 } = this.registers.find(register) ?? {};
    return value && 'items' in value && pc >= this.branchesFrom ? value : undefined;
  }

  private addField(register: number, keyOperand: number, valueOperand: number): 'done' | undefined {
    const table = this.openTableAt(register);
    if (!table) return undefined;
    const [key, value] = this.takeBoth(keyOperand, valueOperand);
    const text = `${!table.hasOnlyBrackets && isName(key.literal?.value) ? key.literal.value : `[${key.text}]`} = ${value.text}`;
    table.items.push({ pc: this.pc, value: prefix(text), isListed: false });
    return 'done';
  }

  private addItems(register: number, count: number, earlier: number): 'done' {
    const table = this.openTableAt(register);
    if (table?.listed !== earlier) giveUp('it fills a list out of order');
    const places = this.registers.pending.filter((pending) => pending.register > register).map(({ pc }) => pc);
    const values = this.registers.takeList(register + 1, count || undefined);
    values.forEach((value, at) => table.items.push({ pc: places[at], value, isListed: true }));
    table.listed += values.length;
    return 'done';
  }

  private readClosure(register: number, inner: LuaFunction): Expression {
    const { registers, pc } = this;
    const captures = this.source.code.slice(pc + 1, pc + 1 + inner.upvalueCount);
    this.pc += inner.upvalueCount;
    const known = this.closures.get(inner);
    if (known) return known.pc === pc ? known.value : giveUp('it makes one function in two places');

    const coming = this.source.locals[this.nextLocal];
    let capturesItself = false;
    const upvalues = captures.map(({ op, b }) => {
      if (op === 'GETUPVAL') return this.upvalueAt(b);
      if (op !== 'MOVE') giveUp('it captures something that is no variable');
      if (registers.isLocal(b)) return registers.localAt(b);
      if (b !== register || b !== registers.locals.length || coming?.start !== this.pc + 1)
        giveUp('it captures a variable that has no name');
      capturesItself = true;
      return coming.name;
    });
    const { parameters, body } = this.decompiler.decompile(inner, { upvalues, names: registers.names });
    const text = functionText('', parameters, body);
    const value = { text, precedence: Precedence.atom, closure: { parameters, body, capturesItself } };
    this.closures.set(inner, { pc, value });
    return value;
  }

  /** Reads the test at `pc` and its jump. */
  readBranch(start: number): Branch {
    const { op, a, b, c } = this.instruction;
    const jump = this.source.code[this.pc + 1];
    if (jump?.op !== 'JMP') giveUp('a test has no jump');
    const isComparison = op !== 'TEST' && op !== 'TESTSET';
    const tested = isComparison ? this.takeComparison() : truthOf(this.take(op === 'TEST' ? a : b));
    this.pc += 2;
    return { start, end: this.pc, target: jump.b, condition: (isComparison ? a : c) ? tested : negated(tested) };
  }

  private takeComparison(): Condition {
    const { op, b, c } = this.instruction;
    const isSwapped = op !== 'EQ' && this.comparisons.wasWrittenSwapped(this.pc, b, c);
    const [left, right] = isSwapped ? this.takeBoth(c, b) : this.takeBoth(b, c);
    if (op === 'EQ') return { holds: binary('==', left, right), fails: binary('~=', left, right) };
    return truthOf(binary((isSwapped ? '>' : '<') + (op === 'LE' ? '=' : ''), left, right));
  }

  /** Reads from the test at `pc` on as a comparison, `and` or `or` whose value is kept, if it is one. */
  private readChoice(limit: number): Result | undefined {
    const start = this.pc;
    if (this.notValues.has(start)) return undefined;
    const end = this.flow.endOfBranches(start, limit);
    const result = end === undefined ? undefined : this.attempt(() => readChoiceUpTo(this, end));
    if (!result) this.notValues.add(start);
    return result;
  }

  /** Like `readValues`, but for an operand of a branch, which must not start a statement. */
  readOperand(end: number): Result | undefined {
    if (this.source.locals[this.nextLocal]?.start <= this.pc) giveUp('a local starts inside a condition');
    const stored = this.readValues(end);
    if (this.pc < end && this.source.locals[this.nextLocal]?.start <= this.pc)
      giveUp('a local starts inside a condition');
    return stored;
  }
}
