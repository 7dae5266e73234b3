import { Sigma } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import { foldKey } from '../../../model/records';
import { formatCount } from '../../../model/wording';
import { parseFormula } from '../../../workspace/query/formula';
import { Button } from '../../controls/Button';
import { Detail } from '../../controls/Detail';
import { rowForKey } from '../../controls/RowTable';
import { VirtualList, type VirtualListHandle } from '../../controls/VirtualList';
import { columnNamesOf, toggled } from '../view/columns';
import type { SheetView } from '../view/sheet-view';

const ROW_HEIGHT = 24;

/** The keys of the result, each with the number of rows that have a value under it. */
export function ColumnPicker({ view: { summary, columns, update } }: { view: SheetView }): ReactElement {
  const id = useId();
  const list = useRef<VirtualListHandle>(null);
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(0);
  const shown = columnNamesOf(columns);
  const known = new Set(columnNamesOf(summary.columns));
  const words = foldKey(search).split(/\s+/);
  const found = [...summary.columns, ...columns.filter(({ name }) => !known.has(name))].filter(({ name }) =>
    words.every((word) => foldKey(name).includes(word)),
  );
  const first = columnNamesOf(summary.columns.slice(0, 1));
  const show = (names: string[]): void => update({ columns: names.length > 0 ? [...new Set(names)] : first });
  const foundNames = new Set(columnNamesOf(found));
  const activeId = found[active] && `${id}-${active}`;

  const formula = found.length === 0 ? parseFormula(search) : undefined;
  const keys = new Set([...known].map(foldKey));
  const unknown = formula?.keys.find((key) => !keys.has(foldKey(key)));
  /** It goes right after the columns that name a row, where it is in view. */
  const addFormula = (): void => {
    show([...shown.filter((name) => summary.naming.includes(name)), search.trim(), ...shown]);
    setSearch('');
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && found[active]) show(toggled(shown, found[active].name));
    else if (event.key === 'Enter' && formula && unknown === undefined) addFormula();
    const wanted = /^(Home|End)$/.test(event.key)
      ? undefined
      : rowForKey(event.key, active, list.current?.pageSize() ?? 1);
    if (wanted === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(wanted, found.length - 1));
    setActive(index);
    list.current?.showRow(index);
  };

  return (
    <aside className="side-panel" aria-label="Columns">
      <input
        type="search"
        aria-label="Find a column"
        aria-controls={id}
        aria-activedescendant={activeId}
        placeholder="Find a column, or type a formula"
        autoFocus
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      {formula && unknown === undefined ? (
        <Button look="outlined" icon={Sigma} onClick={addFormula}>
          Add as a computed column
        </Button>
      ) : (
        <p className="muted formula-hint" aria-live="polite">
          {unknown === undefined ? 'Formulas: (min + max) / 2, damage[16]' : `These rows have no column “${unknown}”.`}
        </p>
      )}
      <div className="picker-buttons">
        <Button onClick={() => show([...shown, ...foundNames])}>All</Button>
        <Button onClick={() => show(shown.filter((name) => first.includes(name) || !foundNames.has(name)))}>
          None
        </Button>
        <Button onClick={() => update({ columns: undefined })}>Default</Button>
      </div>
      <VirtualList
        ref={list}
        id={id}
        role="listbox"
        aria-label="Columns to show"
        aria-multiselectable
        aria-activedescendant={activeId}
        tabIndex={0}
        onKeyDown={onKeyDown}
        rowCount={found.length}
        rowHeight={ROW_HEIGHT}
        renderRow={(index, style) => {
          const { name, filled } = found[index];
          return (
            <div
              role="option"
              id={`${id}-${index}`}
              className={index === active ? 'at-cursor' : undefined}
              style={style}
              aria-label={name}
              aria-description={known.has(name) ? formatCount(filled) : undefined}
              aria-selected={shown.includes(name)}
              onClick={() => show(toggled(shown, name))}
            >
              <input type="checkbox" inert readOnly checked={shown.includes(name)} />
              <span className="clipped" title={name}>
                {name}
              </span>
              <Detail className="muted" text={known.has(name) ? formatCount(filled) : ''} />
            </div>
          );
        }}
      />
    </aside>
  );
}
