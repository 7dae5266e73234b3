import { ChevronDown, ChevronUp } from 'lucide-react';
import { type CSSProperties, type ReactElement, useEffect, useRef, useState } from 'react';
import { hexNumber } from '../../bytes/arrays';
import type { ChangeAddress } from '../../library/page/diff';
import { formatCount, plural } from '../../model/wording';
import { type Both, mapBoth, SIDES, type SideName } from '../../workspace/diff/change';
import type { ByteChanges } from '../../workspace/diff/ranges';
import { api } from '../api';
import { Button } from '../controls/Button';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { asCharacter, asDigits } from '../hex/HexRow';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { type AspectProps, NothingDiffers, Unanswered } from './aspect';

const BYTES_PER_ROW = 8;
const ROW_HEIGHT = 20;
const OFFSET_DIGITS = 8;

export function ByteDiff({ address, kind }: AspectProps): ReactElement {
  const { value, failure } = useCall(api.diff.ranges, address);
  if (!value) return <Unanswered failure={failure} />;
  if (value.ranges.length === 0) return <NothingDiffers kind={kind} what="bytes" unseen="only where they come from" />;
  return <HexPair address={address} changes={value} />;
}

async function loadRows({
  start,
  count,
  ...address
}: ChangeAddress & { start: number; count: number }): Promise<{ total: number; rows: Both<Uint8Array>[] }> {
  const both = await api.diff.bytes({ ...address, offset: start * BYTES_PER_ROW, length: count * BYTES_PER_ROW });
  const rows = Array.from({ length: count }, (_, row) =>
    mapBoth(both, (bytes) => bytes.subarray(row * BYTES_PER_ROW, (row + 1) * BYTES_PER_ROW)),
  );
  return { total: count, rows };
}

function HexPair({ address, changes }: { address: ChangeAddress; changes: ByteChanges }): ReactElement {
  const { sizes, differing, ranges } = changes;
  const { rowAt, onRange } = useRows(loadRows, address);
  const [current, setCurrent] = useState(0);
  const list = useRef<VirtualListHandle>(null);
  const { start, end } = ranges[current];
  const firstRow = Math.floor(start / BYTES_PER_ROW);
  useEffect(() => {
    // The list has its element only after its first frame.
    const frame = requestAnimationFrame(() => list.current?.showRow(firstRow));
    return () => cancelAnimationFrame(frame);
  }, [firstRow, current]);

  const renderRow = (index: number, style: CSSProperties): ReactElement => {
    const row = rowAt(index);
    const isCurrent = index >= firstRow && index * BYTES_PER_ROW < end;
    return (
      <div role="listitem" className={`diff-hex-row ${isCurrent ? 'current' : ''}`} style={style}>
        <span className="diff-number">{hexNumber(index * BYTES_PER_ROW, OFFSET_DIGITS).slice(2)}</span>
        {row && SIDES.map((side) => <HexHalf key={side} row={row} side={side} />)}
      </div>
    );
  };
  return (
    <>
      <div className="toolbar">
        <span className="diff-buttons">
          <Button
            icon={ChevronUp}
            label="Previous difference"
            onClick={() => setCurrent((current + ranges.length - 1) % ranges.length)}
          />
          <Button
            icon={ChevronDown}
            label="Next difference"
            onClick={() => setCurrent((current + 1) % ranges.length)}
          />
        </span>
        <span>
          Range {formatCount(current + 1)} of {formatCount(ranges.length)}: {hexNumber(start)} to {hexNumber(end - 1)}
        </span>
        <span className="spacer" />
        <span className="muted">{plural(differing, 'byte differs', 'bytes differ')}</span>
      </div>
      <div className="diff-hex-row diff-hex-head">
        <span className="diff-number">Offset</span>
        <span className="diff-hex-half">Old, {plural(sizes.before, 'byte')}</span>
        <span className="diff-hex-half">New, {plural(sizes.after, 'byte')}</span>
      </div>
      <VirtualList
        ref={list}
        className="diff-code"
        aria-label="Bytes of both versions"
        tabIndex={0}
        rowCount={Math.ceil(Math.max(sizes.before, sizes.after) / BYTES_PER_ROW)}
        rowHeight={ROW_HEIGHT}
        renderRow={renderRow}
        onRange={onRange}
      />
    </>
  );
}

function HexHalf({ row, side }: { row: Both<Uint8Array>; side: SideName }): ReactElement {
  const Mark = side === 'before' ? 'del' : 'ins';
  const cells = (show: (byte: number) => string): ReactElement[] =>
    Array.from(row[side], (byte, column) => {
      const Cell = row.before[column] === row.after[column] ? 'span' : Mark;
      return <Cell key={column}>{show(byte)}</Cell>;
    });
  return (
    <span className="diff-hex-half">
      <span className="diff-hex-digits">{cells(asDigits)}</span>
      <span>{cells(asCharacter)}</span>
    </span>
  );
}
