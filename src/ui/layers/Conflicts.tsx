import { Download, Layers } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ConflictChoice } from '../../library/conflicts';
import type { ConflictCounts, ConflictRow } from '../../library/page/conflicts';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Choice } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import type { ToolProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { downloadBytes } from '../save/download';
import { runJob } from '../state/jobs';
import { goTo, goToFile } from '../state/navigation';
import { FieldConflicts } from './FieldConflicts';

const EFFECTS = { replaced: 'Replaced', patched: 'Patched', deleted: 'Deleted' };

const COLUMNS: Column<ConflictRow>[] = [
  {
    id: 'path',
    title: 'Path',
    width: 'minmax(0, 3fr)',
    render: ({ copies: [winner] }) => <PathText path={winner.path} />,
  },
  {
    id: 'effect',
    title: 'Effect',
    width: '90px',
    render: ({ effect, isIdentical }) => (isIdentical ? 'Identical' : EFFECTS[effect]),
  },
  {
    id: 'by',
    title: 'By',
    width: 'minmax(0, 1.5fr)',
    render: ({ copies: [winner] }) => (
      <span className="clipped" title={winner.origin}>
        {winner.origin}
      </span>
    ),
  },
  {
    id: 'shadowed',
    title: 'Shadowed copies',
    width: 'minmax(0, 1.5fr)',
    render: ({ copies: [, ...copies] }) =>
      copies.map(({ ref, origin }) => (
        <button
          key={`${ref.layer} ${ref.entry}`}
          type="button"
          className="link clipped"
          title={origin}
          tabIndex={-1}
          onClick={(event) => {
            event.stopPropagation();
            goToFile(ref);
          }}
        >
          {origin}
        </button>
      )),
  },
];

function outcomeOf({ clashes, lost }: ConflictRow): string {
  const parts = [clashes > 0 && plural(clashes, 'clash', 'clashes'), lost > 0 && `${formatCount(lost)} lost`];
  return parts.filter(Boolean).join(', ') || 'Show';
}

const fieldsColumn = (showFields: (row: ConflictRow) => void): Column<ConflictRow> => ({
  id: 'fields',
  title: 'Changed fields',
  width: '150px',
  render: (row) =>
    row.hasFields && (
      <button
        type="button"
        className="link clipped"
        tabIndex={-1}
        onClick={(event) => {
          event.stopPropagation();
          showFields(row);
        }}
      >
        {outcomeOf(row)}
      </button>
    ),
});

/** The tool's `params`, so that Back returns to the same list. `record` is the path whose fields are shown. */
type Choices = Partial<ConflictChoice> & { record?: string };

/** Gives nothing when it was cancelled, or failed and said why. */
const compareCopies = (
  { stack }: { stack: number; attempt: number },
  { signal }: { signal: AbortSignal },
): Promise<ConflictCounts | undefined> =>
  runJob('Comparing copies', (options) => api.conflicts.count(stack, options), signal);

async function saveAsCsv(chosen: ConflictChoice & { stack: number }): Promise<void> {
  const text = await runJob('Listing conflicts', (options) => api.conflicts.csv(chosen, options));
  if (text !== undefined) downloadBytes('conflicts.csv', text);
}

export default function Conflicts({ stack, params }: ToolProps): ReactElement {
  const choices = (params ?? {}) as Choices;
  const { filter = '', show = 'different', record } = choices;
  const choose = (changes: Choices): void =>
    goTo({ tool: 'conflicts', params: { ...choices, ...changes } }, { replace: true });
  const [attempt, setAttempt] = useState(0);
  const { value: counts, pending } = useCall(compareCopies, { stack: stack.id, attempt });
  const chosen = { stack: stack.id, filter, show };
  const { total: all = 0, identical = 0, clashing = 0 } = counts ?? {};
  const shows = [
    { value: 'different', label: `Copies that differ (${formatCount(all - identical)})` },
    ...(clashing > 0 || show === 'clashing'
      ? [{ value: 'clashing', label: `Clashes and lost changes (${formatCount(clashing)})` }]
      : []),
    { value: 'all', label: `Identical copies too (${formatCount(all)})` },
  ];
  return (
    <>
      <header className="view-head">
        <h2>Conflicts</h2>
        <span className="spacer" />
        {all > 0 && (
          <>
            <Choice
              label="Show"
              value={show}
              choices={shows}
              onChange={(value) => choose({ show: value as Choices['show'] })}
            />
            <input
              type="search"
              aria-label="Filter conflicts"
              placeholder="Filter by path or archive"
              value={filter}
              onChange={({ target }) => choose({ filter: target.value })}
            />
            <Button look="outlined" icon={Download} onClick={() => saveAsCsv(chosen)}>
              Export as CSV
            </Button>
          </>
        )}
      </header>
      {!counts && pending && <Busy />}
      {!counts && !pending && (
        <Placeholder>
          The comparison did not finish.
          <Button look="outlined" onClick={() => setAttempt(attempt + 1)}>
            Compare again
          </Button>
        </Placeholder>
      )}
      {counts && all === 0 && <Placeholder icon={Layers}>No path is in more than one layer.</Placeholder>}
      {all > 0 && (
        <List {...chosen} hasRecords={stack.hasRecords} onFields={({ copies }) => choose({ record: copies[0].path })} />
      )}
      {all > 0 && record && (
        <FieldConflicts stack={stack.id} path={record} onClose={() => choose({ record: undefined })} />
      )}
    </>
  );
}

interface ListProps extends ConflictChoice {
  stack: number;
  hasRecords: boolean;
  onFields(row: ConflictRow): void;
}

function List({ hasRecords, onFields, ...chosen }: ListProps): ReactElement {
  const { total, rowAt, onRange, failure } = useRows(api.conflicts.rows, chosen);
  if (failure) return <FailureBanner failure={failure} />;
  if (total === 0) {
    const isEverything = chosen.filter.trim() === '' && chosen.show === 'different';
    return (
      <Placeholder icon={Layers}>
        {isEverything ? 'All copies of each path are identical.' : 'No conflict matches.'}
      </Placeholder>
    );
  }
  return (
    <RowTable
      label="Conflicts"
      columns={hasRecords ? [...COLUMNS, fieldsColumn(onFields)] : COLUMNS}
      rowCount={total ?? 0}
      rowAt={rowAt}
      onRange={onRange}
      onKey={(key, row) => key === 'ArrowRight' && row.hasFields && onFields(row)}
      onOpen={({ copies: [winner] }) => goToFile(winner.ref)}
    />
  );
}
