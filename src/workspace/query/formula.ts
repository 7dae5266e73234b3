// A computed column is named by its formula, such as `(min + max) / 2` or `damage[16]`.

import { parseDecimal } from '../../model/decimal';
import type { Cell } from '../../model/shapes/table';
import { numberIn } from './matching';

export interface Formula {
  /** The columns that it reads. */
  keys: string[];
  /** Takes a cell for each of `keys`. */
  compute(cells: readonly Cell[]): Cell;
}

type Operand = (cells: readonly Cell[]) => Cell;

const TOKEN = /"[^"]+"|[\p{L}\p{N}_.]+|\S/gu;
/** Keeps the parser's recursion far from the limit of the stack. */
const MAX_TOKENS = 200;
/** Fewer than a double has, so that 0.1 + 0.2 is 0.3. */
const DIGITS = 10;

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

/** An empty cell counts as 0, since the games leave out fields that are zero. */
const numbersOf = (cell: Cell): number[] => [cell ?? 0].flat().map((value) => numberIn(value) ?? Number.NaN);

/** Arrays are joined value by value, and the last value of the shorter one repeats. */
const joined =
  (left: Operand, sign: string, right: Operand): Operand =>
  (cells) => {
    const [a, b] = [numbersOf(left(cells)), numbersOf(right(cells))];
    const values = Array.from({ length: Math.max(a.length, b.length) }, (_, at) =>
      OPERATIONS[sign](a[Math.min(at, a.length - 1)], b[Math.min(at, b.length - 1)]),
    );
    return values.length === 1 ? values[0] : values;
  };

function finished(cell: Cell): Cell {
  if (cell === null || typeof cell === 'string') return cell;
  const values = numbersOf(cell).map((value) => Number(value.toPrecision(DIGITS)));
  if (!values.every(Number.isFinite)) return null;
  return typeof cell === 'number' ? values[0] : values;
}

/**
 * Gives nothing for text that is no formula, such as a plain key.
 *
 *     sum     = product { ("+" | "-") product }
 *     product = factor { ("*" | "/") factor }
 *     factor  = "-" factor | "(" sum ")" | number | key ["[" number "]"]
 */
export function parseFormula(text: string): Formula | undefined {
  const tokens = /[-+*/[(]/.test(text) ? (text.match(TOKEN) ?? []) : [];
  if (tokens.length < 2 || tokens.length > MAX_TOKENS) return undefined;
  const keys: string[] = [];
  let at = 0;
  const take = (...signs: string[]): string | undefined => (signs.includes(tokens[at]) ? tokens[at++] : undefined);
  const chain = (operand: () => Operand | undefined, ...signs: string[]): Operand | undefined => {
    let left = operand();
    for (let sign = take(...signs); left && sign; sign = take(...signs)) {
      const right = operand();
      left = right && joined(left, sign, right);
    }
    return left;
  };
  const sum = (): Operand | undefined => chain(() => chain(factor, '*', '/'), '+', '-');
  function factor(): Operand | undefined {
    if (take('-')) {
      const negated = factor();
      return negated && joined(() => 0, '-', negated);
    }
    if (take('(')) {
      const inner = sum();
      return take(')') ? inner : undefined;
    }
    const token = tokens[at++] ?? '';
    const number = parseDecimal(token);
    if (number !== undefined) return () => number;
    if (!/^(?:".+"|[\p{L}\p{N}_].*)$/u.test(token)) return undefined;
    const slot = keys.push(token.replaceAll('"', '')) - 1;
    if (!take('[')) return (cells) => cells[slot];
    // Values are numbered from 1, as the record view numbers them.
    const position = Number(tokens[at++]);
    return take(']') && Number.isInteger(position) && position > 0
      ? (cells) => [cells[slot]].flat()[position - 1] ?? null
      : undefined;
  }
  const whole = sum();
  if (!whole || at !== tokens.length || keys.length === 0) return undefined;
  return { keys, compute: (cells) => (cells.every((cell) => cell === null) ? null : finished(whole(cells))) };
}

type RowsReader = (rows: ArrayLike<number>) => Cell[][];

/** A reader for columns of which some may be formulas. A stored cell wins over a formula that is spelled like its key. */
export function withFormulas(
  columns: readonly string[],
  formulaOf: (name: string) => Formula | undefined,
  readerOf: (stored: readonly string[]) => RowsReader,
): RowsReader {
  const formulas = columns.map(formulaOf);
  if (!formulas.some(Boolean)) return readerOf(columns);
  const all = [...columns];
  const starts = formulas.map((formula) => all.push(...(formula?.keys ?? [])) - (formula?.keys.length ?? 0));
  const read = readerOf(all);
  return (rows) =>
    read(rows).map((cells) =>
      formulas.map(
        (formula, at) =>
          cells[at] ?? formula?.compute(cells.slice(starts[at], starts[at] + formula.keys.length)) ?? null,
      ),
    );
}
