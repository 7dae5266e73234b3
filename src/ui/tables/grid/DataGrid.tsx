import './data-grid.css';
import {
  type CSSProperties,
  type MouseEvent,
  type ReactElement,
  type UIEvent,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import type { GridRow } from '../../../library/page/tables';
import type { Cell } from '../../../model/shapes/table';
import { boolText, cellText, cellValues } from '../../../workspace/sheets/sheet';
import { api } from '../../api';
import { showContextMenu } from '../../controls/ContextMenu';
import { FailureBanner } from '../../controls/Notices';
import { PathText } from '../../controls/PathText';
import { VirtualList, type VirtualListHandle } from '../../controls/VirtualList';
import { rowLeftFrom, takeLostFocus } from '../../controls/way-back';
import { useRows } from '../../hooks/use-rows';
import { useSize } from '../../hooks/use-size';
import { FileLink } from '../../records/values/FileLink';
import { pasteCells } from '../editing/commands';
import { columnNamesOf, columnsBetween, type GridColumn, GUTTER_WIDTH, rightOf } from '../view/columns';
import { AT_START, type Position } from '../view/grid-state';
import { showRowOf } from '../view/row-links';
import { clamped, isEditable, type SheetView, selectedCells } from '../view/sheet-view';
import { CellEditor } from './CellEditor';
import { CellValue, WholeCell } from './CellValue';
import { ColumnHeader } from './ColumnHeader';
import { itemsForCell } from './cell-menu';
import { GRID_LABEL, handleGridKey, openCell } from './grid-keys';
import { useCellTyping } from './use-cell-typing';

const ROW_HEIGHT = 24;
/** Columns are drawn in stretches of this many pixels, with one to spare on each side, and fetched with several. */
const STRETCH = 300;
const FETCHED_STRETCHES = 4;
/** With less room than this beside them, pinned columns scroll too, or they would hide all others. */
const MIN_SCROLLING_WIDTH = 150;

const placeOf = ({ left, width }: GridColumn): CSSProperties => ({ left, width });

/** Draws only the cells in view: rows by react-window, and columns by where they lie. */
export function DataGrid({ view }: { view: SheetView }): ReactElement {
  const { request, summary, columns, update } = view;
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const header = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualListHandle>(null);
  const [stretch, setStretch] = useState(0);
  const gridWidth = useSize(grid).width;
  const around = (spare: number, width: number): GridColumn[] =>
    columnsBetween(columns, (stretch - spare) * STRETCH, (stretch + 1 + spare) * STRETCH + width);
  const drawn = around(1, gridWidth);

  const wanted = { ...request, columns: columnNamesOf(around(FETCHED_STRETCHES, innerWidth)), serial: view.serial };
  const { rowAt, input, onRange, failure, pending } = useRows(api.tables.rows, wanted);
  const slots = new Map(input?.columns.map((name, slot) => [name, slot]));

  const cursor = clamped(view, view.state.cursor);
  const { first, last } = selectedCells(view);
  const pinnedRight = rightOf(columns.findLast(({ isPinned }) => isPinned));
  const pinsFit = pinnedRight + MIN_SCROLLING_WIDTH <= gridWidth;
  const staysPut = ({ isPinned }: GridColumn): boolean => isPinned && pinsFit;
  const width = rightOf(columns.at(-1));

  const reveal = useEffectEvent((position: Position) => {
    const { row, column } = clamped(view, position);
    list.current?.showRow(row);
    const scroller = grid.current?.querySelector('[role=rowgroup]');
    if (!scroller || staysPut(columns[column])) return;
    const least = rightOf(columns[column]) - scroller.clientWidth;
    const most = columns[column].left - (pinsFit ? pinnedRight : GUTTER_WIDTH);
    scroller.scrollLeft = Math.min(most, Math.max(scroller.scrollLeft, least));
  });
  // The cursor goes to a new row before that row has arrived.
  const isPastEnd = view.state.cursor.row >= summary.rowCount;
  // A new position is a new object even at the same place, as after a sort. A panel may cover the old one.
  useEffect(() => reveal(view.state.cursor), [view.state.cursor, view.state.panel, pinsFit, isPastEnd]);
  // The grid is also made anew when an edit copies its file into the mod.
  const [wasInUse] = useState(view.state.cursor !== AT_START.cursor);
  useEffect(() => {
    if (wasInUse || rowLeftFrom(GRID_LABEL) !== undefined) takeLostFocus(grid.current);
  }, [wasInUse]);

  // Browsers send a paste to the text selection, which is seldom in the grid that has the focus.
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text/plain');
    if (!text || !summary.isEditable || document.activeElement !== grid.current) return;
    event.preventDefault();
    void pasteCells(view, text);
  });
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => paste(event);
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  }, []);

  const onScroll = ({ target }: UIEvent): void => {
    if (!(target instanceof HTMLElement) || target.role !== 'rowgroup' || !header.current) return;
    header.current.scrollLeft = target.scrollLeft;
    setStretch(Math.floor(target.scrollLeft / STRETCH));
  };

  const isDragging = useRef(false);
  const press = (event: MouseEvent, position: Position): void => {
    if (event.button !== 0) return;
    event.preventDefault();
    grid.current?.focus();
    isDragging.current = true;
    addEventListener('mouseup', () => (isDragging.current = false), { once: true });
    update(event.shiftKey ? { cursor: position } : { cursor: position, anchor: position });
  };

  const { typing, setTyping, end } = useCellTyping(view, grid);
  const cellOf = (row: GridRow | undefined, { name }: GridColumn): Cell => row?.cells[slots.get(name) ?? -1] ?? null;
  const edit = (row: GridRow | undefined, column: GridColumn): void => {
    const { name, isBool } = column;
    if (!row || !slots.has(name) || !isEditable(view, name)) return;
    if (typing?.id === row.id && typing.name === name) return grid.current?.querySelector('textarea')?.focus();
    const text = cellValues(cellOf(row, column))
      .map(isBool ? boolText : String)
      .join(';');
    setTyping({ id: row.id, name, text, initial: text });
  };

  const showMenu = (event: MouseEvent, at: Position): void => {
    const row = rowAt(at.row);
    // A cell that is being typed into has the browser's own menu.
    if (!row || (event.target as Element).matches('input:not([type=checkbox]), textarea')) return;
    grid.current?.focus();
    showContextMenu(
      event,
      itemsForCell(view, at, row, () => edit(row, columns[at.column])),
    );
  };

  const classOf = (column: GridColumn): string =>
    `${staysPut(column) ? 'pinned' : ''} ${column.index === cursor.column ? 'at-column' : ''}`;

  const renderCell = (row: GridRow, index: number, column: GridColumn): ReactElement => {
    const position = { row: index, column: column.index };
    const cell = cellOf(row, column);
    const link = row.links?.[slots.get(column.name) ?? -1];
    const isAtCursor = index === cursor.row && column.index === cursor.column;
    return (
      <div
        key={column.name}
        role="gridcell"
        id={isAtCursor ? id : undefined}
        className={`${classOf(column)} ${typeof cell === 'number' && !column.isBool ? 'numeric' : ''} ${isAtCursor ? 'at-cursor' : ''}`}
        style={placeOf(column)}
        aria-colindex={column.index + 2}
        aria-selected={
          index >= first.row && index <= last.row && column.index >= first.column && column.index <= last.column
        }
        onMouseDown={(event) => press(event, position)}
        onMouseEnter={() => isDragging.current && update({ cursor: position })}
        onDoubleClick={() => edit(row, column)}
        onContextMenu={(event) => showMenu(event, position)}
      >
        {row.ref && column.name === summary.columns[0].name ? (
          <button
            type="button"
            className="row-link"
            tabIndex={-1}
            onClick={(event) => event.shiftKey || openCell(row, index)}
          >
            <PathText path={`${cell ?? ''}`} />
          </button>
        ) : link ? (
          <FileLink target={link} tabIndex={-1} onFollow={() => showRowOf(link)}>
            {cellText(cell)}
          </FileLink>
        ) : (
          <CellValue cell={cell} request={request} isBool={column.isBool} />
        )}
        {typing?.id === row.id && typing.name === column.name && (
          <CellEditor typing={typing} onTyping={setTyping} onEnd={(applies) => end(row, applies)} />
        )}
      </div>
    );
  };

  const renderRow = (index: number, style: CSSProperties): ReactElement => {
    const row = rowAt(index);
    if (!row) return <div style={{ ...style, width }} />;
    return (
      <div role="row" aria-rowindex={index + 2} style={{ ...style, width }}>
        <div role="rowheader" className="pinned gutter" style={{ width: GUTTER_WIDTH }}>
          <input
            type="checkbox"
            tabIndex={-1}
            aria-label={`Pick row ${index + 1}`}
            checked={view.picked.includes(row.id)}
            onChange={() => view.onPick(row.id)}
          />
          {index + 1}
        </div>
        {drawn.map((column) => renderCell(row, index, column))}
      </div>
    );
  };

  if (failure) return <FailureBanner failure={failure} />;
  return (
    <div className="grid-frame">
      <div
        ref={grid}
        role="grid"
        className="data-grid"
        aria-label={GRID_LABEL}
        aria-rowcount={summary.rowCount + 1}
        aria-colcount={columns.length + 1}
        aria-busy={pending || !summary.isComplete}
        aria-multiselectable
        aria-activedescendant={id}
        tabIndex={0}
        onKeyDown={(event) => {
          const row = rowAt(cursor.row);
          handleGridKey(event, view, row, list.current?.pageSize() ?? 1, () => edit(row, columns[cursor.column]));
        }}
        onContextMenu={(event) => showMenu(event, cursor)}
        onScrollCapture={onScroll}
      >
        <div ref={header} className="data-grid-head">
          <div role="row" aria-rowindex={1} style={{ width }}>
            <div role="columnheader" className="pinned gutter" style={{ width: GUTTER_WIDTH }}>
              <span className="unseen">Row</span>
            </div>
            {drawn.map((column) => (
              <ColumnHeader
                key={column.name}
                view={view}
                column={column}
                className={classOf(column)}
                style={placeOf(column)}
              />
            ))}
          </div>
        </div>
        <VirtualList
          ref={list}
          role="rowgroup"
          tabIndex={0}
          rowCount={summary.rowCount}
          rowHeight={ROW_HEIGHT}
          onRange={onRange}
          renderRow={renderRow}
        />
      </div>
      <WholeCell cell={cellOf(rowAt(cursor.row), columns[cursor.column])} column={columns[cursor.column].name} />
    </div>
  );
}
