import { type RefObject, useRef, useState } from 'react';
import type { GridRow } from '../../../library/page/tables';
import type { FileRef } from '../../../workspace/stack/catalog';
import { api } from '../../api';
import { afterEarlierEdits } from '../../records/editing/commands';
import { dismiss, showError } from '../../state/messages';
import { applyChange } from '../../state/stacks';
import { showCellEdit } from '../editing/EditDialogs';
import { columnNamesOf } from '../view/columns';
import type { SheetView } from '../view/sheet-view';
import type { CellTyping } from './CellEditor';

interface CellEditing {
  typing?: CellTyping;
  setTyping(typing: CellTyping): void;
  end(row: GridRow, applies: boolean): void;
}

/** The editor closes at once, so that the next keys go where they are meant to. A refused value comes back in it. */
export function useCellTyping(view: SheetView, grid: RefObject<HTMLElement | null>): CellEditing {
  const [typing, setTyping] = useState<CellTyping>();
  /** Giving the focus back to the grid ends the same typing a second time. */
  const ended = useRef<CellTyping>(undefined);

  async function apply(row: GridRow, { id, name, text }: CellTyping): Promise<void> {
    const { source } = view.request;
    const operation = { kind: 'set', key: name, text, addsMissing: true } as const;
    const edit = {
      stack: source.stack,
      operation,
      ...('file' in source ? { source, row: id } : { file: row.ref as FileRef }),
    };
    // The default columns follow what differs, and would move under the cursor.
    view.update({ columns: columnNamesOf(view.columns) });
    try {
      const change = await api.tables.applyEdit(edit);
      if (change) await applyChange(change);
      else showCellEdit(edit);
    } catch (error) {
      setTyping((other) => other ?? { id, name, text });
      showError(error);
    }
  }

  function end(row: GridRow, applies: boolean): void {
    if (!typing || typing === ended.current) return;
    ended.current = typing;
    if (document.activeElement?.matches('.cell-editor')) grid.current?.focus();
    setTyping(undefined);
    if (typing.initial === undefined) dismiss(({ kind }) => kind === 'failure');
    if (applies && typing.text !== typing.initial) void afterEarlierEdits(() => apply(row, typing));
  }
  return { typing, setTyping, end };
}
