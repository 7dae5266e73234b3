import './hex.css';
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { toHex } from '../../bytes/arrays';
import { checkLimit, MiB } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import type { ByteAddress } from '../../library/page/bytes';
import { api } from '../api';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import { VirtualList, type VirtualListHandle } from '../controls/VirtualList';
import { useRows } from '../hooks/use-rows';
import { copyText, showError } from '../state/messages';
import type { Focus } from '../state/store';
import { HexRow, HexRuler, offsetUnder } from './HexRow';
import { HexToolbar } from './HexToolbar';
import { Inspector } from './Inspector';
import { loadRows } from './load-rows';
import { BYTES_PER_ROW, type ByteSelection, cursorForKey, rangeOf, selectionOver } from './selection';

const ROW_HEIGHT = 20;
const MAX_COPIED_BYTES = MiB;

export default function HexView({ of, size, focus }: { of: ByteAddress; size: number; focus?: Focus }): ReactElement {
  const rows = useRows(loadRows, { of, size });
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
    if (hasRows) list.current?.showRow(Math.floor(cursor / BYTES_PER_ROW));
  }, [cursor, hasRows, made]);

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
    const offset = cursorForKey(event.key, cursor, list.current?.pageSize() ?? 1, withControl);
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
        <div className="hex-dump">
          <HexRuler offsetDigits={offsetDigits} />
          <VirtualList
            ref={list}
            aria-label="Bytes"
            tabIndex={0}
            rowCount={Math.ceil(size / BYTES_PER_ROW)}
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
                  offset={index * BYTES_PER_ROW}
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
          region={rows.rowAt(Math.floor(selected.offset / BYTES_PER_ROW))?.regions[selected.offset % BYTES_PER_ROW]}
        />
      </div>
    </>
  );
}
