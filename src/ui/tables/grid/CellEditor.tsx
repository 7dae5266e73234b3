import { type KeyboardEvent, type ReactElement, useState } from 'react';
import type { GridRow } from '../../../library/page/tables';
import type { FileRef } from '../../../workspace/stack/catalog';
import { api } from '../../api';
import { dismiss, showError } from '../../state/messages';
import { applyChange } from '../../state/stacks';
import { showCellEdit } from '../editing/EditDialogs';
import { columnNamesOf } from '../view/columns';
import type { SheetView } from '../view/sheet-view';

interface Props {
  view: SheetView;
  row: GridRow;
  field: string;
  initial: string;
  onDone(): void;
}

/** Enter or leaving it applies, Escape does not, and Shift+Enter breaks the line. A value that its type cannot hold stays here to be mended. */
export function CellEditor({ view, row, field, initial, onDone }: Props): ReactElement {
  const [state, setState] = useState<'typing' | 'applying' | 'refused'>('typing');
  const apply = async (text: string): Promise<void> => {
    if (text === initial) return onDone();
    setState('applying');
    try {
      const operation = { kind: 'set', key: field, text, addsMissing: true } as const;
      const { source } = view.request;
      const edit = {
        stack: source.stack,
        operation,
        ...('file' in source ? { source, row: row.id } : { file: row.ref as FileRef }),
      };
      const change = await api.tables.applyEdit(edit);
      if (state === 'refused') dismiss(({ kind }) => kind === 'failure');
      // The default columns follow what differs, and would move under the cursor.
      view.update({ columns: columnNamesOf(view.columns) });
      onDone();
      if (change) await applyChange(change);
      else showCellEdit(edit);
    } catch (error) {
      setState('refused');
      showError(error);
    }
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { key, currentTarget } = event;
    if (event.nativeEvent.isComposing) return;
    if (key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      if (state !== 'applying') void apply(currentTarget.value);
    }
    if (key !== 'Escape') return;
    currentTarget.value = initial;
    onDone();
  };
  return (
    <textarea
      rows={1}
      wrap="off"
      className="cell-editor"
      aria-label={`Value of ${field}`}
      aria-invalid={state === 'refused'}
      autoFocus
      spellCheck={false}
      defaultValue={initial}
      onFocus={({ target }) => target.select()}
      onMouseDown={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
      onBlur={({ target }) => (state === 'typing' ? apply(target.value) : state === 'refused' && onDone())}
    />
  );
}
