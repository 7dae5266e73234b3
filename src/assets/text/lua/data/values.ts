import { checkLimit, MiB } from '../../../../bytes/limits';
import type { Constant } from '../chunk';
import { isName, literalOf } from '../literals';

export type LuaTable = Map<LuaValue, LuaValue>;

/** What only running code or another file could tell. Its name is as the source would have it: `jobtbl.JT_PORING`. */
export class Unknown {
  constructor(readonly name: string) {}
}

export type LuaValue = Constant | LuaTable | Unknown;

export const A_FUNCTION = new Unknown('function');

const LONGEST_NAME = 200;
const MAX_JOINED = 64 * MiB;

const OPERATORS: Record<string, ((left: number, right: number) => number) | undefined> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left - Math.floor(left / right) * right,
  '^': (left, right) => left ** right,
};

/** The globals that files assign, and the operations that data needs. Nothing here can loop, or call a file's functions. */
export class Environment {
  readonly globals = new Map<string, LuaValue>();
  /** The globals that the last file assigned, in order. */
  readonly assigned = new Set<string>();
  /** The globals that the last file read before anything had assigned them. */
  readonly missing = new Set<string>();
  /** Whether the last file has loops, conditions or calls that could have changed its tables. */
  hasSkippedCode = false;
  private readonly unknowns = new Map<string, Unknown>();
  private readonly tableNames = new Map<LuaValue, string>();
  private joined = 0;

  startFile(): void {
    this.assigned.clear();
    this.missing.clear();
    this.hasSkippedCode = false;
  }

  getGlobal(name: string): LuaValue {
    if (!this.globals.has(name)) this.missing.add(name);
    return this.globals.get(name) ?? this.unknown(name);
  }

  setGlobal(name: string, value: LuaValue): void {
    this.globals.set(name, value);
    this.assigned.add(name);
    if (value instanceof Map && !this.tableNames.has(value)) this.tableNames.set(value, name);
  }

  /** Where Lua gives nil, this gives the name, so that an entry under such a key is not lost. */
  get(table: LuaValue, key: LuaValue): LuaValue {
    const value = table instanceof Map ? table.get(key) : undefined;
    return value ?? this.unknown(this.nameOf(table) + (isName(key) ? `.${key}` : `[${this.nameOf(key)}]`));
  }

  set(table: LuaValue, key: LuaValue, value: LuaValue): void {
    if (!(table instanceof Map)) return;
    if (value === undefined) table.delete(key);
    else table.set(key, value);
  }

  /** For a table that another file made, and this one adds to. */
  tableAt(value: LuaValue): LuaValue {
    if (!(value instanceof Unknown) || !this.missing.has(value.name)) return value;
    if (!this.globals.has(value.name)) this.setGlobal(value.name, new Map());
    return this.globals.get(value.name);
  }

  operate(operator: string, left: LuaValue, right: LuaValue): LuaValue {
    const compute = OPERATORS[operator];
    if (compute && typeof left === 'number' && typeof right === 'number') return compute(left, right);
    if (operator === '..' && isJoinable(left) && isJoinable(right)) {
      const text = `${left}${right}`;
      checkLimit('the size of the strings that a Lua file joins', (this.joined += text.length), MAX_JOINED);
      return text;
    }
    return this.unknown(`(${this.nameOf(left)} ${operator} ${this.nameOf(right)})`);
  }

  unary(operator: string, value: LuaValue): LuaValue {
    if (operator === '-' && typeof value === 'number') return -value;
    return this.unknown(`(${operator} ${this.nameOf(value)})`);
  }

  /** The result of a call that is not made. */
  call(callee: LuaValue, values: readonly LuaValue[]): LuaValue {
    const name = this.nameOf(callee);
    if (name === 'setmetatable') return values[0];
    if (callee === A_FUNCTION || values.some((value) => value instanceof Map)) this.hasSkippedCode = true;
    return new Unknown(`${name}(${values.map((value) => this.nameOf(value)).join(', ')})`.slice(0, LONGEST_NAME));
  }

  private nameOf(value: LuaValue): string {
    if (value instanceof Map) return this.tableNames.get(value) ?? '{...}';
    if (value instanceof Unknown) return value.name;
    return literalOf(typeof value === 'string' ? value.slice(0, LONGEST_NAME) : value);
  }

  /** One object for each name, so that it works as a key. */
  private unknown(whole: string): Unknown {
    const name = whole.slice(0, LONGEST_NAME);
    const known = this.unknowns.get(name) ?? new Unknown(name);
    this.unknowns.set(name, known);
    return known;
  }
}

/** Lua writes other numbers with 14 digits and in a way of its own. */
const isJoinable = (value: LuaValue): boolean =>
  typeof value === 'string' || (Number.isInteger(value) && Math.abs(value as number) < 1e14);
