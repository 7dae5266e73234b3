import { splitLines } from '../../assets/common/probing';
import { align } from './align';
import { type Both, mapBoth } from './change';
import { differingSpan } from './span';

const CONTEXT_LINES = 3;

/** A line, with its number in each version that has it. Numbers start at 1. */
export interface Line extends Partial<Both<number>> {
  text: string;
  /** Where lines were rewritten one for one: the part that its counterpart lacks. */
  span?: [start: number, end: number];
}

export interface LineChanges {
  /** The lines that differ, with a few around them. */
  lines: Line[];
  isCoarse: boolean;
}

export const isContext = ({ before, after }: Line): boolean => before !== undefined && after !== undefined;

/** Differences in line ends alone are ignored. */
export function compareLines(texts: Both<string>): LineChanges {
  const { before, after } = mapBoth(texts, (text) => (text ? splitLines(text.replace(/\r?\n$|\r$/, '')) : []));
  const { edits, isCoarse } = align({ before, after });
  const lines: Line[] = [];
  let shownUpTo = 0;
  const addContext = (start: number, end: number, shift: number): void => {
    for (let at = Math.max(start, shownUpTo); at < end; at++)
      lines.push({ before: at + shift + 1, after: at + 1, text: after[at] });
    shownUpTo = end;
  };
  edits.forEach(({ before: old, after: now }, index) => {
    addContext(now.start - CONTEXT_LINES, now.start, old.start - now.start);
    const shift = now.start - old.start;
    const spanOf = (text: string, other: string): Line['span'] =>
      now.end - old.end === shift ? differingSpan(text, other) : undefined;
    for (let at = old.start; at < old.end; at++)
      lines.push({ before: at + 1, text: before[at], span: spanOf(before[at], after[at + shift]) });
    for (let at = now.start; at < now.end; at++)
      lines.push({ after: at + 1, text: after[at], span: spanOf(after[at], before[at - shift]) });
    addContext(
      now.end,
      Math.min(now.end + CONTEXT_LINES, edits[index + 1]?.after.start ?? after.length),
      old.end - now.end,
    );
  });
  return { lines, isCoarse };
}
