import type { Local } from '../chunk';
import { isName } from '../literals';
import { type Expression, giveUp, listOf } from './expressions';
import { assignedValues } from './registers';

export interface Statement {
  text: string;
  /** `return` and `break` have to end their block. */
  endsBlock?: boolean;
  /** For a block that is nothing but this `if`, which can then be an `elseif`. */
  isIf?: boolean;
  isUntil?: boolean;
}

export const isNil = ({ literal }: Expression): boolean => literal !== undefined && literal.value === undefined;

export const joinValues = (values: readonly Expression[]): string =>
  assignedValues(values)
    .map(({ text }) => text)
    .join(', ');

/** Leaves out the nils at the end, which Lua fills in. */
export function joinWithoutNils(values: readonly Expression[]): string {
  const own = assignedValues(values);
  const count = Math.max(1, own.findLastIndex((value) => !isNil(value)) + 1);
  return count < own.length ? listOf(own.slice(0, count)) : joinValues(values);
}

export const namesOf = (locals: readonly Local[]): string =>
  locals.map(({ name }) => (isName(name) ? name : giveUp('a local has no name'))).join(', ');

export function textOf(statements: readonly Statement[]): string {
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
