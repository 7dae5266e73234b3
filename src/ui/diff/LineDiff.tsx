import type { CSSProperties, ReactElement } from 'react';
import type { Line } from '../../workspace/diff/lines';
import { api } from '../api';
import { WarningBanners } from '../controls/Notices';
import { VirtualList } from '../controls/VirtualList';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { type AspectProps, NothingDiffers, Unanswered } from './aspect';

const ROW_HEIGHT = 20;
/** Laying out a line of megabytes would stall the page. */
const MAX_SHOWN = 4000;
const COARSE = 'so many lines have moved that some which are the same are shown as removed and added';

/** Whether lines are left out between two neighbours in the list. */
const isAfterGap = (line: Line, previous: Line | undefined): boolean =>
  line.after !== undefined && previous?.after !== undefined && line.after > previous.after + 1;

export function LineDiff({ address, kind }: AspectProps): ReactElement {
  const { total, rowAt, onRange, failure } = useRows(api.diff.lines, address);
  const isCoarse = useCall(api.diff.lines, { ...address, start: 0, count: 0 }).value?.isCoarse;
  if (total === undefined) return <Unanswered failure={failure} />;
  if (total === 0)
    return <NothingDiffers kind={kind} what="lines" unseen="their ends, the encoding, or what is not shown as text" />;

  const renderRow = (index: number, style: CSSProperties): ReactElement => {
    const line = rowAt(index);
    if (!line) return <div style={style} />;
    const { before, after, span: [start, end] = [0, 0] } = line;
    const text = line.text.length > MAX_SHOWN ? `${line.text.slice(0, MAX_SHOWN)}…` : line.text;
    const [Text, sign] =
      before === undefined
        ? (['ins', '+'] as const)
        : after === undefined
          ? (['del', '−'] as const)
          : (['span', ' '] as const);
    return (
      <div
        role="listitem"
        className={`diff-line ${isAfterGap(line, rowAt(index - 1)) ? 'after-gap' : ''}`}
        style={{ ...style, width: undefined }}
      >
        <span className="diff-number">{before}</span>
        <span className="diff-number">{after}</span>
        <Text data-sign={sign}>
          {text.slice(0, start)}
          {end > start && <mark>{text.slice(start, end)}</mark>}
          {text.slice(end)}
        </Text>
      </div>
    );
  };
  return (
    <>
      <WarningBanners warnings={isCoarse ? [COARSE] : []} />
      <VirtualList
        className="diff-code"
        aria-label="Lines that differ"
        tabIndex={0}
        rowCount={total}
        rowHeight={ROW_HEIGHT}
        renderRow={renderRow}
        onRange={onRange}
      />
    </>
  );
}
