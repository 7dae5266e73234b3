import { ArrowDown, ArrowUp, ChevronDown } from 'lucide-react';
import type { CSSProperties, PointerEvent, ReactElement } from 'react';
import { Menu, type MenuItem } from '../../controls/Menu';
import { columnNamesOf, type GridColumn, toggled } from '../view/columns';
import { cycleSort, resize, type SheetView, showDistribution, sortBy } from '../view/sheet-view';

function menuOf(view: SheetView, column: GridColumn): MenuItem[] {
  const { request, columns, update, state } = view;
  const { name, index, isPinned } = column;
  const sortItem = (label: string, descending: boolean): MenuItem => {
    const checked = request.sort?.column === name && request.sort.descending === descending;
    return { label, checked, run: () => sortBy(view, checked ? undefined : { column: name, descending }) };
  };
  const cursor = { ...state.cursor, column: index };
  const pinned = columnNamesOf(columns.filter((other) => other.isPinned));
  const setting = view.settings.find(({ id }) => id === column.settingId);
  return [
    sortItem('Sort ascending', false),
    sortItem('Sort descending', true),
    'separator',
    { label: 'Show the distribution', run: () => showDistribution(view, index) },
    {
      label: 'Select the column',
      run: () => update({ cursor: { ...cursor, row: 0 }, anchor: { ...cursor, row: Infinity } }),
    },
    { label: 'Pin', checked: isPinned, run: () => update({ pinned: toggled(pinned, name) }) },
    {
      label: 'Hide',
      disabled: columns.length === 1,
      run: () => update({ columns: toggled(columnNamesOf(columns), name) }),
    },
    setting && { heading: setting.label },
    ...(setting?.choices ?? []).map(({ value, label }) => ({
      label,
      checked: value === setting?.value,
      run: () => setting && view.onSetting(setting.id, value),
    })),
  ];
}

export function ColumnHeader(props: {
  view: SheetView;
  column: GridColumn;
  className: string;
  style: CSSProperties;
}): ReactElement {
  const { view, column } = props;
  const sort = view.request.sort?.column === column.name ? view.request.sort : undefined;
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    const header = currentTarget.parentElement;
    if (header && currentTarget.hasPointerCapture(pointerId)) {
      resize(view, column, clientX - header.getBoundingClientRect().left);
    }
  };
  return (
    <div
      role="columnheader"
      className={props.className}
      style={props.style}
      aria-label={column.name}
      aria-colindex={column.index + 2}
      aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
    >
      <button
        type="button"
        className="column-name"
        tabIndex={-1}
        title={column.name}
        onClick={() => cycleSort(view, column)}
      >
        <span className="clipped">{column.name}</span>
        {sort && <Arrow aria-hidden />}
      </button>
      <Menu icon={ChevronDown} label={`Options of ${column.name}`} tabIndex={-1} items={menuOf(view, column)} />
      <div
        className="column-edge"
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
      />
    </div>
  );
}
