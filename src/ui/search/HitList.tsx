import { ChevronDown, ChevronRight } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { formatCount } from '../../model/wording';
import { type Hit, placeOf } from '../../workspace/search/hits';
import type { FileHits } from '../../workspace/search/search';
import { PathText } from '../controls/PathText';
import { rowForKey } from '../controls/RowTable';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { goToFile } from '../state/navigation';
import { RowIcon, RowMarks } from '../tree/RowIcon';
import { type Run, updateRun } from './runs';

const ROW_HEIGHT = 23;
const ENCODING_NAMES: Record<string, string | undefined> = { 'utf-16le': 'UTF-16', 'euc-kr': 'CP949' };

/** Without a hit, it is the heading of its group. */
interface ListRow {
  group: number;
  hit?: Hit;
}

function openHit({ file: { ref } }: FileHits, hit: Hit): void {
  if ('field' in hit) return goToFile(ref, { tab: 'record', focus: { field: hit.field, text: hit.match } });
  const { offset, length, line, match: text } = hit;
  const focus = { offset, length, line, text };
  goToFile(ref, line === undefined ? { tab: 'hex', focus: { offset, length } } : { tab: 'text', focus });
}

export function HitList({ stack, run }: { stack: number; run: Run }): ReactElement {
  const { groups, cursor, collapsed } = run;
  const id = useId();
  const list = useRef<VirtualListHandle>(null);
  const rows = useMemo(
    () =>
      groups.flatMap(({ hits }, group): ListRow[] => [
        { group },
        ...(collapsed.has(group) ? [] : hits.map((hit) => ({ group, hit }))),
      ]),
    [groups, collapsed],
  );

  // Coming back from a hit, the user goes on where they left.
  const [leftAt] = useState(cursor);
  useEffect(() => {
    if (leftAt === 0) return undefined;
    const frame = requestAnimationFrame(() => {
      list.current?.showRow(leftAt);
      list.current?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [leftAt]);

  const setOpen = (group: number, isOpen: boolean): void => {
    const changed = new Set(collapsed);
    if (isOpen) changed.delete(group);
    else changed.add(group);
    const heading = rows.findIndex((row) => row.group === group);
    updateRun(stack, { collapsed: changed, cursor: heading });
    list.current?.showRow(heading);
  };
  const activate = (index: number): void => {
    const { group, hit } = rows[index];
    if (!hit) return setOpen(group, collapsed.has(group));
    updateRun(stack, { cursor: index });
    openHit(groups[group], hit);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey) return;
    const { group, hit } = rows[cursor];
    const wanted = rowForKey(event.key, cursor, list.current?.pageSize() ?? 1);
    if (event.key === 'Enter') activate(cursor);
    else if (event.key === 'ArrowLeft') setOpen(group, false);
    else if (event.key === 'ArrowRight' && !hit) setOpen(group, true);
    else if (wanted === undefined) return;
    else {
      const index = Math.max(0, Math.min(wanted, rows.length - 1));
      updateRun(stack, { cursor: index });
      list.current?.showRow(index);
    }
    event.preventDefault();
  };

  const renderRow = (index: number, style: CSSProperties): ReactElement => {
    const { group, hit } = rows[index];
    const { file, hits, isCut } = groups[group];
    const Chevron = collapsed.has(group) ? ChevronRight : ChevronDown;
    return (
      <div
        role="treeitem"
        id={`${id}-${index}`}
        aria-level={hit ? 2 : 1}
        aria-expanded={hit ? undefined : !collapsed.has(group)}
        aria-selected={index === cursor}
        style={style}
        onClick={() => activate(index)}
      >
        {hit ? (
          <HitCells hit={hit} />
        ) : (
          <>
            <Chevron aria-hidden className="muted" />
            <RowIcon row={file} />
            <PathText path={file.path} />
            {file.label && <span className="muted clipped">{file.label}</span>}
            <RowMarks row={file} />
            <span className="badge">{`${formatCount(hits.length)}${isCut ? '+' : ''}`}</span>
          </>
        )}
      </div>
    );
  };

  return (
    <VirtualList
      ref={list}
      role="tree"
      className="hit-list"
      aria-label="Hits"
      aria-activedescendant={`${id}-${cursor}`}
      tabIndex={0}
      rowCount={rows.length}
      rowHeight={ROW_HEIGHT}
      renderRow={renderRow}
      onKeyDown={onKeyDown}
    />
  );
}

function HitCells({ hit }: { hit: Hit }): ReactElement {
  const isField = 'field' in hit;
  const encoding = isField ? undefined : hit.encoding;
  return (
    <>
      <span className="hit-place">{!isField && placeOf(hit)}</span>
      <span className="hit-excerpt clipped">
        {isField && hit.part === 'value' && <span className="muted">{placeOf(hit)} = </span>}
        {hit.before}
        <mark>{hit.match.replace(/\r\n?|\n/g, '↵').replace(/[^\P{Cc}\t]/gu, '·')}</mark>
        {hit.after}
      </span>
      {encoding && <span className="badge">{ENCODING_NAMES[encoding] ?? encoding.toUpperCase()}</span>}
    </>
  );
}
