import { ChevronDown, ChevronUp } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { VirtualList, type VirtualListHandle } from './VirtualList';
import { leaveFrom, rowLeftFrom, takeLostFocus } from './way-back';

const ROW_HEIGHT = 26;

export interface Column<Row> {
  id: string;
  title: string;
  /** A CSS grid track. */
  width: string;
  numeric?: boolean;
  render(row: Row): ReactNode;
}

export interface ColumnSort {
  by: string;
  descending: boolean;
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rowCount: number;
  rowAt(index: number): Row | undefined;
  onRange?(first: number, last: number): void;
  /** Called when a row is clicked or Enter is pressed on it. */
  onOpen(row: Row): void;
  /** Called for every key press, with the row at the cursor. */
  onKey?(key: string, row: Row): void;
  sort?: ColumnSort;
  onSort?(sort: ColumnSort): void;
}

/** The row that a key moves to in a list, if it is such a key. */
export const rowForKey = (key: string, current: number, pageSize: number): number | undefined =>
  ({
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + pageSize,
    PageUp: current - pageSize,
    Home: 0,
    End: Infinity,
  })[key];

/** Whether a key is for a grid itself. Its scrolling body can take the focus too, and then passes it on. */
export function takesKey({ target, currentTarget, key, altKey }: KeyboardEvent): boolean {
  if (altKey || key === 'Tab') return false;
  if ((target as HTMLElement).role !== 'rowgroup') return target === currentTarget;
  (currentTarget as HTMLElement).focus();
  return true;
}

/** A long list in a few fixed columns, whose rows lead somewhere. */
export function RowTable<Row>(props: Props<Row>): ReactElement {
  const { label, columns, rowCount, rowAt, onOpen, sort, onSort } = props;
  const id = useId();
  const list = useRef<VirtualListHandle>(null);
  const grid = useRef<HTMLDivElement>(null);
  // The cursor is a row number, which would point at another row after sorting.
  const order = `${label} ${JSON.stringify(sort)}`;
  const [start] = useState(() => rowLeftFrom(order) ?? -1);
  const [cursor, setCursor] = useState(start);
  const hasStart = start >= 0 && start < rowCount;
  useEffect(() => {
    if (!hasStart) return;
    list.current?.showRow(start);
    takeLostFocus(grid.current);
  }, [hasStart, start]);
  const open = (row: Row, index: number): void => leaveFrom(order, index, () => onOpen(row));
  // In a narrow window, columns of a fixed width leave room for the others.
  const gridTemplateColumns = columns
    .map(({ width }) => (width.endsWith('px') ? `min(${width}, 20%)` : width))
    .join(' ');

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!takesKey(event)) return;
    const row = rowAt(cursor);
    if (event.key === 'Enter' && row) open(row, cursor);
    if (row) props.onKey?.(event.key, row);
    const wanted = rowForKey(event.key, cursor, list.current?.pageSize() ?? 1);
    if (wanted === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(wanted, rowCount - 1));
    setCursor(index);
    list.current?.showRow(index);
  };

  return (
    <div
      ref={grid}
      role="grid"
      className="row-table"
      aria-label={label}
      aria-rowcount={rowCount + 1}
      aria-activedescendant={rowAt(cursor) ? `${id}-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="row" className="row-table-head" style={{ gridTemplateColumns }}>
        {columns.map(({ id, title, numeric }) => {
          const isSorted = sort?.by === id;
          const Arrow = sort?.descending ? ChevronDown : ChevronUp;
          return (
            <div
              key={id}
              role="columnheader"
              className={numeric ? 'numeric' : undefined}
              aria-sort={isSorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
            >
              {onSort ? (
                <button
                  type="button"
                  onClick={() => onSort({ by: id, descending: isSorted ? !sort.descending : !!numeric })}
                >
                  {title}
                  {isSorted && <Arrow aria-hidden />}
                </button>
              ) : (
                title
              )}
            </div>
          );
        })}
      </div>
      <VirtualList
        ref={list}
        role="rowgroup"
        tabIndex={0}
        rowCount={rowCount}
        rowHeight={ROW_HEIGHT}
        onRange={props.onRange}
        renderRow={(index, style) => {
          const row = rowAt(index);
          if (!row) return <div style={style} />;
          return (
            <div
              role="row"
              id={`${id}-${index}`}
              aria-rowindex={index + 2}
              className={index === cursor ? 'at-cursor' : undefined}
              style={{ ...style, gridTemplateColumns }}
              onClick={() => open(row, index)}
            >
              {columns.map((column) => (
                <div key={column.id} role="gridcell" className={column.numeric ? 'numeric' : undefined}>
                  {column.render(row)}
                </div>
              ))}
            </div>
          );
        }}
      />
    </div>
  );
}
