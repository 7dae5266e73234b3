import { Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { TableSource } from '../../../workspace/grid/sources';
import { api } from '../../api';
import { openDialog } from '../../controls/Dialog';
import { Menu, type MenuItem } from '../../controls/Menu';
import { pick } from '../../opening/picking';
import { FormDialog } from '../../records/editing/RecordDialogs';
import { applyChange } from '../../state/stacks';
import { columnNamesOf } from '../view/columns';
import { clamped, isEditable, type SheetView, selectedCells } from '../view/sheet-view';
import { cloneOrDeleteRows, showNewRows } from './commands';
import { showBulkEdit, showCsvImport } from './EditDialogs';

export function EditMenu({ view }: { view: SheetView }): ReactElement {
  const { source, query } = view.request;
  const keys = columnNamesOf(view.summary.columns.filter(({ isReadOnly }) => !isReadOnly));
  const atCursor = view.columns[clamped(view, view.state.cursor).column]?.name;
  const initialKey = atCursor && isEditable(view, atCursor) ? atCursor : keys[0];
  const isTable = 'file' in source;
  return (
    <Menu
      icon={Pencil}
      className="keeps-label"
      items={[
        ...(isTable ? rowItems(view, source, keys[0]) : []),
        {
          label: `Change a ${isTable ? 'column' : 'field'} in every row…`,
          hint: 'For one cell, double-click it or press F2. Ctrl+V pastes',
          disabled: keys.length === 0,
          run: () => showBulkEdit({ source, query, keys: isTable ? keys : keys.toSorted(), initialKey }),
        },
        {
          label: 'Import a CSV…',
          hint: 'Rows saved here and changed in a spreadsheet',
          run: () => pick(([csv]) => showCsvImport(source.stack, csv, [], source), { multiple: false }),
        },
      ]}
    >
      Edit rows
    </Menu>
  );
}

function rowItems(view: SheetView, source: TableSource, firstKey?: string): MenuItem[] {
  const { first, last } = selectedCells(view);
  const rows = first.row === last.row ? 'this row' : 'the selected rows';
  const disabled = view.summary.rowCount === 0;
  return [
    {
      label: 'Add a row…',
      disabled: firstKey === undefined,
      run: () => openDialog(<AddRowDialog view={view} source={source} column={firstKey as string} />),
    },
    { label: `Clone ${rows}`, disabled, run: () => cloneOrDeleteRows(view, source, 'clone') },
    {
      label: `Delete ${rows}`,
      hint: 'The rows below move up',
      disabled,
      run: () => cloneOrDeleteRows(view, source, 'delete'),
    },
    'separator',
  ];
}

/** It asks for one value, since a text table has no way to hold an empty row. */
function AddRowDialog({
  view,
  source,
  column,
}: {
  view: SheetView;
  source: TableSource;
  column: string;
}): ReactElement {
  const [text, setText] = useState('');
  const submit = async (): Promise<void> => {
    const operation = { kind: 'set', key: column, text, addsMissing: true } as const;
    const change = await api.tables.applyEdit({ stack: source.stack, source, row: 'new', operation });
    if (change) await applyChange(change);
    showNewRows(view);
  };
  return (
    <FormDialog title="Add a row" action="Add" submit={submit}>
      <label>
        {column}
        <input type="text" required spellCheck={false} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      <p className="muted">It goes to the end of the table.</p>
    </FormDialog>
  );
}
