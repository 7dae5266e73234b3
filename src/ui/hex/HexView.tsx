import './hex.css';
import { type CSSProperties, type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { toHex } from '../../bytes/arrays';
import { checkLimit, MiB } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import type { ByteAddress } from '../../library/page/bytes';
import { api } from '../api';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { useRows } from '../hooks/use-rows';
import { useSize } from '../hooks/use-size';
import { copyText, showError } from '../state/messages';
import type { Focus } from '../state/store';
import { HexRow, HexRuler, offsetUnder } from './HexRow';
import { HexToolbar } from './HexToolbar';
import { Inspector } from './Inspector';
import { loadRows } from './load-rows';
import { type ByteSelection, cursorForKey, rangeOf, selectionOver } from './selection';

const ROW_HEIGHT = 20;
const MAX_COPIED_BYTES = MiB;

/** In pixels. Below the first a row has 8 bytes, and below the second the inspector goes under the rows. */
const LEAST_WIDTHS = { fullRow: 610, inspectorBeside: 870 };

interface Props {
  of: ByteAddress;
  size: number;
  focus?: Focus;
}

export default function HexView(props: Props): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const { width } = useSize(area);
  const columns = width < LEAST_WIDTHS.fullRow ? 8 : 16;
  return (
    <div ref={area} className={width < LEAST_WIDTHS.inspectorBeside ? 'view hex-narrow' : 'view'}>
      {width > 0 && <HexDump {...props} columns={columns} />}
    </div>
  );
}

/** `columns` is the number of bytes in a row. */
function HexDump({ of, size, focus, columns }: Props & { columns: number }): ReactElement {
  const rows = useRows(loadRows, { of, size, columns });
  const list = useRef<VirtualListHandle>(null);
  const [encoding, setEncoding] = useState('utf-8');
  // The user's own selection holds until another spot is asked for from outside.
  const [made, setMade] = useState<{ selection: ByteSelection; under?: Focus }>();
  const focused = focus?.offset === undefined ? undefined : selectionOver(focus.offset, focus.length);
  const chosen = made && made.under === focus ? made.selection : focused;
  const selection = chosen ?? selectionOver(0);
  const selected = rangeOf(selection);
  const select = (next: ByteSelection): void => setMade({ selection: next, under: focus });

  const { cursor } = selection;
  const hasRows = rows.total !== undefined;
  useEffect(() => {
    if (hasRows) list.current?.showRow(Math.floor(cursor / columns));
  }, [cursor, columns, hasRows, made]);

  const copy = async (as: 'hex' | 'text'): Promise<void> => {
    checkLimit('the number of bytes to copy', selected.length, MAX_COPIED_BYTES);
    const bytes = await api.bytes.read({ of, ...selected });
    copyText(as === 'hex' ? toHex(bytes, ' ').toUpperCase() : decodeText(bytes, encoding));
  };

  const moveTo = (offset: number, extend: boolean): void => {
    const at = Math.max(0, Math.min(size - 1, offset));
    select({ anchor: extend ? selection.anchor : at, cursor: at });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const withControl = event.ctrlKey || event.metaKey;
    const offset = cursorForKey(event.key, cursor, { rows: list.current?.pageSize() ?? 1, columns }, withControl);
    if (offset !== undefined && !event.altKey) moveTo(offset, event.shiftKey);
    else if (withControl && event.key === 'a') select(selectionOver(0, size));
    else if (withControl && event.key === 'c') copy('hex').catch(showError);
    else return;
    event.preventDefault();
  };

  if (size === 0) return <Placeholder>This file is empty.</Placeholder>;
  const offsetDigits = Math.max(8, size.toString(16).length);
  return (
    <>
      <HexToolbar
        of={of}
        size={size}
        from={chosen && selected.offset}
        onEncoding={setEncoding}
        onSelect={(offset, length) => select(selectionOver(offset, length))}
        onCopy={(as) => copy(as).catch(showError)}
      />
      {rows.failure && <FailureBanner failure={rows.failure} />}
      {rows.pending && <Busy />}
      <div className="hex">
        <div className="hex-dump" style={{ '--columns': columns } as CSSProperties}>
          <HexRuler offsetDigits={offsetDigits} columns={columns} />
          <VirtualList
            ref={list}
            aria-label="Bytes"
            tabIndex={0}
            rowCount={Math.ceil(size / columns)}
            rowHeight={ROW_HEIGHT}
            onRange={rows.onRange}
            onKeyDown={onKeyDown}
            onPointerDown={(event) => {
              const offset = offsetUnder(event);
              if (offset !== undefined) moveTo(offset, event.shiftKey);
            }}
            onPointerMove={(event) => {
              const offset = event.buttons === 1 ? offsetUnder(event) : undefined;
              if (offset !== undefined && offset !== cursor) moveTo(offset, true);
            }}
            renderRow={(index, style) => {
              const row = rows.rowAt(index);
              if (!row) return <div style={style} />;
              return (
                <HexRow
                  {...row}
                  offset={index * columns}
                  offsetDigits={offsetDigits}
                  selected={selected}
                  style={style}
                />
              );
            }}
          />
        </div>
        <Inspector
          of={of}
          {...selected}
          encoding={encoding}
          region={rows.rowAt(Math.floor(selected.offset / columns))?.regions[selected.offset % columns]}
        />
      </div>
    </>
  );
}
