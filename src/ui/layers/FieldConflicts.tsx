import '../controls/lower-pane.css';
import './field-conflicts.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FieldConflict } from '../../workspace/diff/field-conflicts';
import type { FileRow } from '../../workspace/tree/rows';
import { api } from '../api';
import { Button } from '../controls/Button';
import { FailureBanner } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import { useCall } from '../hooks/use-call';
import { goToFile } from '../state/navigation';

const OUTCOMES = { clash: 'Clash', lost: 'Lost', kept: 'Kept' };

const valueColumn = (
  { origin, ref }: FileRow,
  valueOf: (field: FieldConflict) => FieldConflict['values'][number],
): Column<FieldConflict> => ({
  id: `${ref.layer}`,
  title: origin,
  width: 'minmax(0, 2fr)',
  render(field) {
    const { text = '(not set)', isChanged } = valueOf(field);
    return (
      <span className={isChanged ? 'clipped' : 'clipped muted'} title={text}>
        {text}
      </span>
    );
  },
});

/** What each mod has changed in one record. Values that are as in the base are dimmed. */
export function FieldConflicts({ stack, path, onClose }: { stack: number; path: string; onClose(): void }): ReactNode {
  const { value: record, failure } = useCall(api.conflicts.fields, { stack, path });
  if (failure) return <FailureBanner failure={failure} />;
  if (!record) return null;
  const { base, mods, fields } = record;
  const winner = mods[mods.length - 1];
  const columns: Column<FieldConflict>[] = [
    { id: 'key', title: 'Field', width: 'minmax(0, 2fr)', render: ({ key }) => <span className="clipped">{key}</span> },
    {
      id: 'outcome',
      title: 'Outcome',
      width: '80px',
      render: ({ outcome }) => <span className={`outcome-${outcome}`}>{OUTCOMES[outcome]}</span>,
    },
    ...(base ? [valueColumn(base, (field) => ({ text: field.base, isChanged: false }))] : []),
    ...mods.map((mod, index) => valueColumn(mod, ({ values }) => values[index])),
  ];
  return (
    <section className="lower-pane">
      <div className="toolbar">
        <PathText path={winner.path} />
        <span className="spacer" />
        <span className="muted">The game takes the whole record from {winner.origin}</span>
        <Button icon={X} label="Close the fields" onClick={onClose} />
      </div>
      <RowTable
        key={winner.path}
        label="Changed fields"
        columns={columns}
        rowCount={fields.length}
        rowAt={(index) => fields[index]}
        onOpen={({ key }) => goToFile(winner.ref, { tab: 'record', focus: { field: key } })}
      />
    </section>
  );
}
