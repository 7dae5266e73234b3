import type { Local } from '../chunk';
import { isName } from '../literals';
import { type Expression, giveUp, lastInList, literal, Precedence, prefix, tableText } from './expressions';

/** A table constructor that may get more items. `pc` is where each was computed. */
export interface OpenTable {
  items: { pc: number; value: Expression; isListed: boolean }[];
  listed: number;
  /** Whether no key was written as a name. Lua 5.0 tells that by the room that it asks for. */
  hasOnlyBrackets: boolean;
}

/** A value that has been computed and not yet used. */
export interface Pending {
  register: number;
  pc: number;
  value: Expression | OpenTable;
}

/** A value on its way into a register. */
export interface Result {
  register: number;
  value: Pending['value'];
}

/** What the registers of a function hold: first the locals in scope, and above them a stack of pending values. */
export class Registers {
  readonly locals: Local[] = [];
  pending: Pending[] = [];

  /** `outerNames` are the locals that the enclosing functions have in scope. */
  constructor(private readonly outerNames: ReadonlySet<string>) {}

  isLocal(register: number): boolean {
    return register < this.locals.length;
  }

  /** The next register that a value goes into. */
  get free(): number {
    return Math.max(this.locals.length, (this.pending.at(-1)?.register ?? -1) + 1);
  }

  get names(): ReadonlySet<string> {
    return new Set([...this.outerNames, ...this.locals.map(({ name }) => name)]);
  }

  localAt(register: number): string {
    return this.visible(this.locals[register]?.name, register + 1);
  }

  /** Refuses a name that source would take for a local from `from` on. */
  visible(name: unknown, from = 0): string {
    if (!isName(name)) giveUp('it has a variable whose name source cannot state');
    for (let at = from; at < this.locals.length; at++)
      if (this.locals[at].name === name) giveUp(`it uses a hidden variable, ${name}`);
    return name;
  }

  global(name: unknown): string {
    if (this.outerNames.has(name as string)) giveUp(`it uses a hidden variable, ${name}`);
    return this.visible(name);
  }

  push(register: number, pc: number, value: Pending['value']): void {
    if (register < this.free) giveUp('it overwrites a value that was never used');
    this.pending.push({ register, pc, value });
  }

  /** The compiler leaves out the nils that a function starts with. */
  fillWithNil(end: number): void {
    while (this.free < end) this.push(this.free, -1, literal(undefined));
  }

  find(register: number): Pending | undefined {
    return this.pending.findLast((pending) => pending.register === register);
  }

  /** Uses up a register, whatever it holds. Source computes values in order, so only literals may be passed over. */
  takeAny(register: number, inAnyOrder = false): Expression {
    if (this.isLocal(register)) return prefix(this.localAt(register));
    const at = this.pending.findLastIndex((pending) => pending.register === register);
    if (at < 0) giveUp('it uses a value twice');
    const [{ value }] = this.pending.splice(at, 1);
    const isLiteral = (other: Pending['value']): boolean => 'literal' in other;
    if (!inAnyOrder && !isLiteral(value) && !this.pending.slice(at).every((other) => isLiteral(other.value)))
      giveUp('it uses values in another order than it computes them');
    return 'items' in value ? closeTable(value) : value;
  }

  /** Uses up a register that holds one whole value. */
  take(register: number, inAnyOrder = false): Expression {
    const value = this.takeAny(register, inAnyOrder);
    if (value.standsFor || (value.results ?? 1) !== 1) giveUp('it uses a part of several results');
    return value;
  }

  /** The values from `first` on. Without a count, they end with all results of a call. */
  takeList(first: number, count?: number): Expression[] {
    const values = count === undefined ? [this.takeAny(Math.max(first, this.free - 1))] : [];
    if (count === undefined && values[0].results !== Infinity) giveUp('it uses results that no call gave');
    for (let register = (count === undefined ? this.free : first + count) - 1; register >= first; register--)
      values.push(this.take(register));
    return values.reverse();
  }
}

function closeTable({ items }: OpenTable): Expression {
  const ordered = items.toSorted((a, b) => a.pc - b.pc);
  const texts = ordered.map(({ value, isListed }, at) =>
    isListed && at === ordered.length - 1 ? lastInList(value) : value.text,
  );
  return { text: tableText(texts), precedence: Precedence.atom };
}

/** The right side of an assignment, from what each variable gets. */
export function assignedValues(values: readonly Expression[]): Expression[] {
  const own = values.filter(({ standsFor }) => !standsFor);
  const isRight = (value: Expression, at: number): boolean =>
    at < own.length
      ? (value.results ?? 1) === (at === own.length - 1 ? values.length - at : 1) && !value.standsFor
      : value.standsFor === 'result';
  if (own.length === 0 || !values.every(isRight)) giveUp('it uses a part of several results');
  return own;
}
