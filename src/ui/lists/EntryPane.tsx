import '../controls/lower-pane.css';
import { CopyPlus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntryRow, ListView } from '../../library/page/lists';
import type { StackView } from '../../library/page/views';
import { api } from '../api';
import { Button } from '../controls/Button';
import { openDialog } from '../controls/Dialog';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import { useCall } from '../hooks/use-call';
import { textColumn } from '../links/columns';
import { ExportWithNeeds } from '../links/ExportWithNeeds';
import { goToFile } from '../state/navigation';
import { NewEntryDialog } from './NewEntryDialog';

const COLUMNS: Column<EntryRow['files'][number]>[] = [
  {
    id: 'file',
    title: 'File',
    width: 'minmax(0, 7fr)',
    render: ({ path, ref }) => (
      <>
        <PathText path={path} />
        {!ref && <span className="badge missing-badge">missing</span>}
      </>
    ),
  },
  textColumn('Needed as', ({ role }) => role),
];

interface Props {
  stack: StackView;
  list: ListView;
  id: number;
  onClose(): void;
  onAdded(id: number): void;
}

/** The files of one entry, and the table that defines it. */
export function EntryPane({ stack, list, id, onClose, onAdded }: Props): ReactNode {
  const { value: entry } = useCall(api.lists.entry, { stack: stack.id, list: list.id, id });
  if (!entry) return null;
  const present = entry.files.flatMap(({ ref }) => ref ?? []);
  const rows = [...entry.files, { ...entry.table, role: 'table' }];
  return (
    <section className="lower-pane">
      <div className="toolbar">
        <strong className="clipped entry-name">
          {entry.id} {entry.name}
        </strong>
        {list.canCopy && (
          <Button
            look="outlined"
            icon={CopyPlus}
            onClick={() => openDialog(<NewEntryDialog stack={stack.id} list={list} like={entry} onAdded={onAdded} />)}
          >
            New {list.noun} like this…
          </Button>
        )}
        {present.length > 0 && <ExportWithNeeds stack={stack} files={present} name={`${list.noun} ${entry.id}`} />}
        <Button icon={X} label="Close the files" onClick={onClose} />
      </div>
      <RowTable
        key={entry.id}
        label="Its files"
        columns={COLUMNS}
        rowCount={rows.length}
        rowAt={(index) => rows[index]}
        onOpen={({ ref }) => ref && goToFile(ref)}
      />
    </section>
  );
}
