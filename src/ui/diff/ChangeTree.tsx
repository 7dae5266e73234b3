import { ChevronDown, ChevronRight, Square, SquareCheck, SquareMinus } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, type ReactElement, useEffect, useId, useRef } from 'react';
import { formatCount } from '../../model/wording';
import { CHANGE_KINDS } from '../../workspace/diff/change';
import type { ChangeRow } from '../../workspace/diff/change-tree';
import { tickStateOf, toggleTick } from '../../workspace/diff/ticks';
import { api } from '../api';
import { Detail } from '../controls/Detail';
import { Placeholder } from '../controls/Notices';
import { rowForKey } from '../controls/RowTable';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { useRows } from '../hooks/use-rows';
import { KindMark } from './KindMark';
import { toggleFolder, useDiff } from './state';

const ROW_HEIGHT = 24;
const INDENT = 10;

const pathOf = (row: ChangeRow): string => ('change' in row ? row.change.path : `${row.id}`);
const toggle = (row: ChangeRow): void => useDiff.setState(({ ticks }) => ({ ticks: toggleTick(ticks, pathOf(row)) }));

export function ChangeTree({ comparison }: { comparison: number }): ReactElement {
  const { filter, closed, cursor, selected, ticks } = useDiff();
  const { total, rowAt, loaded, input, onRange, pending } = useRows(api.diff.rows, { comparison, filter, closed });
  const id = useId();
  const list = useRef<VirtualListHandle>(null);

  // The view follows the cursor once its row is here. Until the cursor is placed, it shows the first change.
  const followed =
    cursor >= 0
      ? rowAt(Math.min(cursor, (total ?? 0) - 1))
      : input?.start === 0
        ? loaded.find((row) => 'change' in row)
        : undefined;
  const wanted = pending ? undefined : followed?.id;
  useEffect(() => {
    if (typeof wanted === 'number') useDiff.setState({ selected: wanted });
  }, [wanted]);
  const hasRows = Boolean(total);
  useEffect(() => list.current?.showRow(Math.max(0, cursor)), [cursor, hasRows, filter]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || !total) return;
    const at = cursor < 0 && followed ? loaded.indexOf(followed) : cursor;
    const row = rowAt(at);
    let next = rowForKey(event.key, at, list.current?.pageSize() ?? 1);
    if (row && event.key === ' ') toggle(row);
    else if (row && 'counts' in row && ['Enter', row.isOpen ? 'ArrowLeft' : 'ArrowRight'].includes(event.key))
      toggleFolder(row);
    else if (row && event.key === 'ArrowLeft') {
      const start = input?.start ?? 0;
      const parent = loaded.findLastIndex(({ depth }, index) => start + index < at && depth < row.depth);
      next = parent < 0 ? at : start + parent;
    } else if (next === undefined) return;
    event.preventDefault();
    useDiff.setState({ cursor: Math.max(0, Math.min(next ?? at, total - 1)) });
  };

  const renderRow = (index: number, style: CSSProperties): ReactElement => {
    const row = rowAt(index);
    if (!row) return <div style={style} />;
    const isFolder = 'counts' in row;
    const tick = tickStateOf(ticks, pathOf(row));
    const Box = tick === 'mixed' ? SquareMinus : tick ? SquareCheck : Square;
    return (
      <div
        role="treeitem"
        id={`${id}-${index}`}
        className={`tree-row ${index === cursor ? 'at-cursor' : ''}`}
        style={{ ...style, paddingLeft: 6 + row.depth * INDENT }}
        aria-label={isFolder ? row.name : `${row.name}, ${row.change.kind}`}
        aria-level={row.depth + 1}
        aria-expanded={isFolder ? row.isOpen : undefined}
        aria-checked={tick}
        aria-selected={row.id === selected}
        title={isFolder ? row.name : [row.change.path, row.change.label].join('\n')}
        onClick={() => {
          useDiff.setState({ cursor: index });
          if (isFolder) toggleFolder(row);
        }}
      >
        <RowContent row={row} />
        <span
          className="diff-tick"
          title="Put this into a patch (Space)"
          onClick={(event) => {
            event.stopPropagation();
            toggle(row);
          }}
        >
          <Box aria-hidden />
        </span>
      </div>
    );
  };
  return (
    <div className="diff-tree">
      {total === 0 ? (
        <Placeholder>No change matches the filter.</Placeholder>
      ) : (
        <VirtualList
          ref={list}
          role="tree"
          className="tree"
          aria-label="Changes"
          aria-activedescendant={rowAt(cursor) && `${id}-${cursor}`}
          tabIndex={0}
          rowCount={total ?? 0}
          rowHeight={ROW_HEIGHT}
          renderRow={renderRow}
          onRange={onRange}
          onKeyDown={onKeyDown}
        />
      )}
    </div>
  );
}

function RowContent({ row }: { row: ChangeRow }): ReactElement {
  if ('change' in row) {
    const { kind, variant, label } = row.change;
    return (
      <>
        <KindMark kind={kind} />
        <span className="clipped">{row.name}</span>
        {variant && <span className="badge">({variant})</span>}
        {label && <span className="diff-label clipped">({label})</span>}
      </>
    );
  }
  const Chevron = row.isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <Chevron aria-hidden className="chevron" />
      <span className="clipped muted">{row.name}</span>
      <span className="spacer" />
      {CHANGE_KINDS.filter((kind) => row.counts[kind] > 0).map((kind) => (
        <span key={kind} className={`diff-count diff-${kind}`} title={`${formatCount(row.counts[kind])} ${kind}`}>
          <KindMark kind={kind} />
          <Detail text={formatCount(row.counts[kind])} />
        </span>
      ))}
    </>
  );
}
