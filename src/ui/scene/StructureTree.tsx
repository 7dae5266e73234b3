import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from 'react';
import type { ShapeAddress } from '../../library/page/files';
import type { StructureRow } from '../../workspace/decode/structure-rows';
import { api } from '../api';
import { FailureBanner } from '../controls/Notices';
import { rowForKey } from '../controls/RowTable';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { useRows } from '../hooks/use-rows';
import { copyText } from '../state/messages';

const ROW_HEIGHT = 22;
const INDENT = 14;

export function StructureTree({ address }: { address: ShapeAddress }): ReactElement {
  const id = useId();
  const list = useRef<VirtualListHandle>(null);
  const [open, setOpen] = useState<string[]>([]);
  const [cursor, setCursor] = useState(0);
  const rows = useRows(api.structures.rows, { address, open });
  const total = rows.total ?? 0;

  const toggle = ({ path, isOpen }: StructureRow): void => {
    if (isOpen === undefined) return;
    const others = open.filter((other) => other !== path && !other.startsWith(`${path}.`));
    setOpen(isOpen ? others : [...others, path]);
  };

  const moveTo = (wanted: number): void => {
    const index = Math.max(0, Math.min(wanted, total - 1));
    setCursor(index);
    list.current?.showRow(index);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const row = rows.rowAt(cursor);
    const wanted = rowForKey(key, cursor, list.current?.pageSize() ?? 1);
    if (event.altKey) return;
    if (wanted !== undefined) moveTo(wanted);
    else if (!row) return;
    else if (key === 'Enter' || key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight')) toggle(row);
    else if (key === 'ArrowRight') moveTo(cursor + 1);
    else if (key === 'ArrowLeft') moveTo(row.parentRow ?? cursor);
    else if (key === 'c' && (event.ctrlKey || event.metaKey)) copyText(row.text);
    else return;
    event.preventDefault();
  };

  if (rows.failure) return <FailureBanner failure={rows.failure} />;
  return (
    <VirtualList
      ref={list}
      role="tree"
      className="tree structure-tree"
      aria-label="Data"
      aria-activedescendant={rows.rowAt(cursor) ? `${id}-${cursor}` : undefined}
      tabIndex={0}
      rowCount={total}
      rowHeight={ROW_HEIGHT}
      onRange={rows.onRange}
      onKeyDown={onKeyDown}
      renderRow={(index, style) => {
        const row = rows.rowAt(index);
        if (!row) return <div style={style} />;
        const Chevron = row.isOpen ? ChevronDown : ChevronRight;
        return (
          <div
            role="treeitem"
            id={`${id}-${index}`}
            className={`tree-row ${index === cursor ? 'at-cursor' : ''}`}
            style={{ ...style, paddingLeft: 8 + (row.level - 1) * INDENT }}
            aria-level={row.level}
            aria-expanded={row.isOpen}
            onClick={() => {
              setCursor(index);
              toggle(row);
            }}
          >
            <Chevron aria-hidden className="chevron" visibility={row.isOpen === undefined ? 'hidden' : 'visible'} />
            <span>{row.name}</span>
            <span className={`clipped structure-${row.kind}`} title={row.text}>
              {row.text}
            </span>
            <span className="spacer" />
            <span className="tree-size">{row.type}</span>
          </div>
        );
      }}
    />
  );
}
