import {
  type CSSProperties,
  createContext,
  type HTMLAttributes,
  type ReactElement,
  type Ref,
  use,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { List, type RowComponentProps, useListRef } from 'react-window';
import { ScrollScale } from './scroll-scale';

/** A move longer than this is a drag of the scrollbar, not a turn of the wheel. */
const JUMP_ROWS = 200;

export interface VirtualListHandle {
  /** Scrolls as little as it takes, or centres a row that is far away. */
  showRow(index: number): void;
  /** How many whole rows fit. */
  pageSize(): number;
  focus(): void;
}

type RenderRow = (index: number, style: CSSProperties) => ReactElement;

interface Props extends Omit<HTMLAttributes<HTMLDivElement>, 'onResize' | 'children'> {
  rowCount: number;
  rowHeight: number;
  renderRow: RenderRow;
  onRange?(first: number, last: number): void;
  ref?: Ref<VirtualListHandle>;
}

/** Not in `rowProps`: whenever those change, react-window reads the scroll position, which lays the page out. */
const SlotRenderer = createContext<RenderRow>(() => <div />);
const NO_PROPS = {};

const Slot = ({ index, style }: RowComponentProps): ReactElement => use(SlotRenderer)(index, style);

/** A react-window list for any number of rows: past the height that browsers allow, its slots slide over them. */
export function VirtualList({ rowCount, rowHeight, renderRow, onRange, ref, ...attributes }: Props): ReactElement {
  const list = useListRef(null);
  const scale = new ScrollScale(rowCount, rowHeight);
  const [wantedShift, setShift] = useState(0);
  const shift = Math.min(wantedShift, scale.maxShift);
  const [slots, setSlots] = useState({ startIndex: 0, stopIndex: 0 });
  /** A ref is used because a scroll can end before the state from its start has been rendered. */
  const latest = useRef({ slot: 0, shift: 0 });
  const settle = (slot: number, newShift: number): void => {
    latest.current = { slot, shift: newShift };
    setShift(newShift);
  };
  const currentShift = (): number => Math.min(latest.current.shift, scale.maxShift);

  const reportRange = useEffectEvent((first: number, last: number) => onRange?.(first, last));
  useEffect(() => reportRange(slots.startIndex + shift, slots.stopIndex + shift), [slots, shift]);

  const scrollTo = (element: HTMLElement, topRow: number): void => {
    const newShift = scale.shiftForRow(topRow);
    element.scrollTop = (topRow - newShift) * rowHeight;
    settle(element.scrollTop / rowHeight, newShift);
  };

  const showRow = (index: number): void => {
    const element = list.current?.element;
    if (!element) return;
    const top = element.scrollTop / rowHeight + currentShift();
    const fitting = element.clientHeight / rowHeight;
    const nearest = Math.min(index, Math.max(top, index + 1 - fitting));
    const wanted = Math.abs(nearest - top) > fitting ? index - Math.floor(fitting / 2) : nearest;
    if (nearest !== top) scrollTo(element, Math.max(0, Math.min(wanted, rowCount - fitting)));
  };

  useImperativeHandle(ref, () => ({
    // react-window knows its element only from its second rendering on.
    showRow: (index) => (list.current?.element ? showRow(index) : void requestAnimationFrame(() => showRow(index))),
    pageSize: () => Math.max(1, Math.floor((list.current?.element?.clientHeight ?? 0) / rowHeight) - 1),
    focus: () => list.current?.element?.focus(),
  }));

  return (
    <SlotRenderer value={(slot, style) => renderRow(slot + shift, style)}>
      <List
        {...attributes}
        listRef={list}
        rowComponent={Slot}
        rowProps={NO_PROPS}
        rowCount={scale.slotCount}
        rowHeight={rowHeight}
        overscanCount={3}
        // An assumed height lets the first rendering show rows before the list has been measured.
        defaultHeight={innerHeight}
        onRowsRendered={setSlots}
        onScroll={({ currentTarget }) => {
          const slot = currentTarget.scrollTop / rowHeight;
          settle(slot, Math.abs(slot - latest.current.slot) > JUMP_ROWS ? scale.shiftForSlot(slot) : currentShift());
        }}
        // Wheel scrolling goes row by row, which lets the scrollbar run ahead; this puts it back.
        onScrollEnd={({ currentTarget }) => {
          const slot = currentTarget.scrollTop / rowHeight;
          const drift = Math.abs(scale.shiftForSlot(slot) - currentShift());
          const isAtEnd = scale.shiftForSlot(slot) % (scale.maxShift || 1) === 0;
          if (drift > (isAtEnd ? 0 : JUMP_ROWS)) scrollTo(currentTarget, slot + currentShift());
        }}
      />
    </SlotRenderer>
  );
}
