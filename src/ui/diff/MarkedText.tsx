import type { ReactNode } from 'react';
import type { SideName } from '../../workspace/diff/change';

/** Of a long shared start, this much stays in view. */
const LEAD = 10;
const WORD_PART = /[\p{L}\p{N}\p{Cs}]/u;
const NUMBER = /^-?[\d.]+(?:e[-+]?\d+)?$/;

/** The whole words between what two texts share at their start and at their end. */
function differingSpan(text: string, other: string): [start: number, end: number] {
  if (NUMBER.test(text)) return [0, text.length];
  const shorter = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && text[head] === other[head]) head++;
  while (head + tail < shorter && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  while (head > 0 && WORD_PART.test(text[head - 1])) head--;
  while (tail > 0 && WORD_PART.test(text[text.length - tail])) tail--;
  return [head, text.length - tail];
}

/** One version's value on one line, with the part that the other lacks marked and kept in view. */
export function MarkedText({ side, text, other }: { side: SideName; text?: string; other?: string }): ReactNode {
  if (text === undefined) return null;
  const [start, end] = differingSpan(text, other ?? '');
  const Mark = side === 'before' ? 'del' : 'ins';
  const cut = Math.max(0, start - LEAD);
  return (
    <span className="diff-value" title={text}>
      {cut > 0 && <span className="diff-lead">{text.slice(0, cut)}</span>}
      <span className="clipped">
        {text.slice(cut, start)}
        {(end > start || !text) && <Mark>{text.slice(start, end) || '""'}</Mark>}
        {text.slice(end)}
      </span>
    </span>
  );
}
