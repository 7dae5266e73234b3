import type { ReactNode } from 'react';
import type { SideName } from '../../workspace/diff/change';
import { differingSpan } from '../../workspace/diff/span';

/** One version's value on one line, with the part that the other lacks marked and kept in view. */
export function MarkedText({ side, text, other }: { side: SideName; text?: string; other?: string }): ReactNode {
  if (text === undefined) return null;
  const [start, end] = differingSpan(text, other ?? '');
  const Mark = side === 'before' ? 'del' : 'ins';
  const isWholePath = start === 0 && /^[^ ]*[\\/].*\.\w+$/.test(text);
  const isMarked = end > start || !text;
  return (
    <span className="diff-value" title={text}>
      {start > 0 && (
        <span className="diff-lead">
          <bdi dir="ltr">{text.slice(0, start)}</bdi>
        </span>
      )}
      {isMarked && (
        <Mark className={isWholePath ? 'clipped diff-path' : 'clipped'}>
          <bdi dir="ltr">{text.slice(start, end) || '""'}</bdi>
        </Mark>
      )}
      {end < text.length && <span className="clipped diff-tail">{text.slice(end)}</span>}
    </span>
  );
}
