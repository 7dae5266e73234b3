import type { ReactNode } from 'react';
import type { SideName } from '../../workspace/diff/change';
import { differingSpan } from '../../workspace/diff/span';

/** How many characters of a long shared start stay in view. */
const LEAD = 10;

/** One version's value on one line, with the part that the other lacks marked and kept in view. */
export function MarkedText({ side, text, other }: { side: SideName; text?: string; other?: string }): ReactNode {
  if (text === undefined) return null;
  const [start, end] = differingSpan(text, other ?? '');
  const Mark = side === 'before' ? 'del' : 'ins';
  const cut = start > 2 * LEAD ? start - LEAD : 0;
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
