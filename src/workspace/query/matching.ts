import { parseDecimal } from '../../model/decimal';
import { foldPath } from '../../model/paths';
import { shortestFloat } from '../../model/records';
import type { Cell } from '../../model/shapes/table';
import type { Bounds, Term, Wildcards } from './query';

/** Tests one value against a term. A member is absent where no value of that kind can match. */
export interface ValueTest {
  text?(value: string): boolean;
  number?(value: number): boolean;
  /** For the exact value of a 32-bit float, which is compared as it is displayed. */
  float?(value: number): boolean;
}

const TRUTH = new Map([
  ['true', 1],
  ['false', 0],
]);

/** The number that a value is or spells. Games keep some numbers in text fields, such as a cost that could be a formula. */
export const numberIn = (value: number | string): number | undefined =>
  typeof value === 'number' ? value : parseDecimal(value.trim());

export function valueTestOf({ key, test }: Term): ValueTest {
  if (!('text' in test)) return within(test);
  const typed = foldPath(test.text);
  const matches = wildcardTest(key === undefined ? `*${typed}*` : typed, test.wildcards);
  const text = (value: string): boolean => matches(foldPath(value));
  if (key === undefined) return { text };

  const number = parseDecimal(typed) ?? TRUTH.get(typed);
  if (number !== undefined) {
    const equal = within({ min: number, max: number, minInclusive: true, maxInclusive: true });
    return { ...equal, text: (value) => text(value) || equal.text(value) };
  }
  if (typed === '*' && test.wildcards) return { text: () => true, number: () => true, float: () => true };
  if (!/[*?]|^(?:nan|-?infinity)$/.test(typed)) return { text };
  return { text, number: (value) => text(`${value}`), float: (value) => text(`${shortestFloat(value)}`) };
}

function within({ min, max, minInclusive, maxInclusive }: Bounds): Required<ValueTest> {
  const number = (value: number): boolean =>
    (value > min || (minInclusive && value === min)) && (value < max || (maxInclusive && value === max));
  // Rounding keeps order, so only the floats nearest to a bound can be displayed on its other side.
  const [low, high] = [Math.fround(min), Math.fround(max)];
  const [lowMatches, highMatches] = [number(shortestFloat(low)), number(shortestFloat(high))];
  return {
    number,
    text: (value) => number(numberIn(value) ?? Number.NaN),
    float: (value) => (value === low ? lowMatches : value === high ? highMatches : value > low && value < high),
  };
}

/**
 * `*` is any run and `?` any one character, as far as they are among `wildcards`.
 * The pieces between stars are sought one after the other, since a single expression could backtrack for minutes.
 */
function wildcardTest(pattern: string, wildcards: Wildcards): (value: string) => boolean {
  if (!wildcards || !/[*?]/.test(pattern)) return (value) => value === pattern;
  const pieces = pattern.split('*').map((piece, index, all) => {
    const source = piece.replace(/[^\w\s]/g, (sign) => (sign === '?' && wildcards === '*?' ? '.' : `\\${sign}`));
    return new RegExp(`${index === 0 ? '^' : ''}${source}${index === all.length - 1 ? '$' : ''}`, 'gs');
  });
  return (value) => {
    let at = 0;
    return pieces.every((piece) => {
      piece.lastIndex = at;
      const found = piece.test(value);
      at = piece.lastIndex;
      return found;
    });
  };
}

/** An array matches if any element does, and an empty cell never. */
export function matchesCell(matcher: ValueTest, cell: Cell, isFloat: boolean): boolean {
  if (cell === null) return false;
  if (typeof cell === 'object') return cell.some((value) => matchesCell(matcher, value, isFloat));
  if (typeof cell === 'string') return matcher.text?.(cell) ?? false;
  return (isFloat ? matcher.float : matcher.number)?.(cell) ?? false;
}
