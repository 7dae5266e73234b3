import type { Constant } from '../chunk';
import { isName, literalOf } from '../literals';

/** Ends the decompiling of one function, which is then shown as disassembly. */
export class NotDecompilable extends Error {}

export function giveUp(reason: string): never {
  throw new NotDecompilable(reason);
}

/** From the loosest binding to the tightest. Only a `prefix` can be called or indexed without parentheses. */
export const Precedence = {
  or: 1,
  and: 2,
  comparison: 3,
  concat: 4,
  sum: 5,
  product: 6,
  unary: 7,
  power: 8,
  atom: 9,
  prefix: 10,
} as const;

export interface Expression {
  text: string;
  precedence: number;
  /** Set for a literal. */
  literal?: { value: Constant };
  /** For a call or `...`: how many values are taken of it. `Infinity` is all. */
  results?: number;
  /** Set for a register that has no expression of its own: a further result of a call, or the object of a method. */
  standsFor?: 'result' | 'object';
  /** Set for a function: its parameters, its lines, and whether it uses the local that it is about to be. */
  closure?: { parameters: string[]; body: string; capturesItself: boolean };
}

const BINARY: Record<string, number> = {
  or: Precedence.or,
  and: Precedence.and,
  '..': Precedence.concat,
  '+': Precedence.sum,
  '-': Precedence.sum,
  '*': Precedence.product,
  '/': Precedence.product,
  '%': Precedence.product,
  '^': Precedence.power,
};

/** The text, in parentheses if it binds more loosely than `least`. */
export const operand = ({ text, precedence }: Expression, least: number): string =>
  precedence < least ? `(${text})` : text;

export const prefix = (text: string): Expression => ({ text, precedence: Precedence.prefix });

export function literal(value: Constant): Expression {
  if (Number.isNaN(value)) giveUp('it has a number that source cannot state');
  const text = literalOf(value);
  return { text, precedence: text.startsWith('-') ? Precedence.unary : Precedence.atom, literal: { value } };
}

export function binary(operator: string, left: Expression, right: Expression): Expression {
  const precedence = BINARY[operator] ?? Precedence.comparison;
  const groupsRight = operator === '..' || operator === '^';
  const groupsEitherWay = operator === 'and' || operator === 'or';
  const leftText = operand(left, precedence + Number(groupsRight));
  const rightText = operand(right, precedence + Number(!groupsRight && !groupsEitherWay));
  return { text: `${leftText} ${operator} ${rightText}`, precedence };
}

export function unary(operator: '-' | '#' | 'not ', value: Expression): Expression {
  // Two minus signs would start a comment.
  const least = operator === '-' ? Precedence.power : Precedence.unary;
  return { text: operator + operand(value, least), precedence: Precedence.unary };
}

export function index(table: Expression, key: Expression): Expression {
  const name = key.literal?.value;
  return prefix(operand(table, Precedence.prefix) + (isName(name) ? `.${name}` : `[${key.text}]`));
}

/** In the last place of a list, a call gives all its results unless it is in parentheses. */
export const lastInList = ({ text, results }: Expression): string => (results === 1 ? `(${text})` : text);

export const listOf = (values: readonly Expression[]): string =>
  values.map((value, at) => (at === values.length - 1 ? lastInList(value) : value.text)).join(', ');

/** No string holds a line end as it is, so every one of them starts a line of code. */
export const indent = (lines: string): string => (lines ? `\t${lines.replaceAll('\n', '\n\t')}\n` : '');

const LONGEST_TABLE_LINE = 80;

export function tableText(items: readonly string[]): string {
  if (items.length === 0) return '{}';
  const length = items.reduce((sum, item) => sum + item.length + 2, 0);
  const fitsLine = length <= LONGEST_TABLE_LINE && !items.some((item) => item.includes('\n'));
  return fitsLine ? `{ ${items.join(', ')} }` : `{\n${indent(items.join(',\n'))}}`;
}

export const functionText = (name: string, parameters: readonly string[], body: string): string =>
  `function${name && ` ${name}`}(${parameters.join(', ')})\n${indent(body)}end`;
