import { Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import { Mark } from '../../model/entries';
import { plural } from '../../model/wording';
import type { FileRow } from '../../workspace/tree/rows';
import { api } from '../api';
import { FailureBanner, Placeholder } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import type { ToolProps } from '../feature';
import { useRows } from '../hooks/use-rows';
import { goToFile } from '../state/navigation';

function effectOf({ marks }: FileRow): string {
  if (marks & Mark.deletion) return 'Deleted';
  return marks & Mark.patch ? 'Patched' : 'Replaced';
}

const COLUMNS: Column<FileRow[]>[] = [
  { id: 'path', title: 'Path', width: 'minmax(0, 3fr)', render: ([winner]) => <PathText path={winner.path} /> },
  { id: 'effect', title: 'Effect', width: '90px', render: ([winner]) => effectOf(winner) },
  {
    id: 'by',
    title: 'By',
    width: 'minmax(0, 1.5fr)',
    render: ([winner]) => (
      <span className="clipped" title={winner.origin}>
        {winner.origin}
      </span>
    ),
  },
  {
    id: 'shadowed',
    title: 'Shadowed copies',
    width: 'minmax(0, 1.5fr)',
    render: ([, ...copies]) =>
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

export default function Conflicts({ stack }: ToolProps): ReactElement {
  const { total, rowAt, onRange, failure } = useRows(api.tree.conflicts, { stack: stack.id });
  if (failure) return <FailureBanner failure={failure} />;
  return (
    <>
      <header className="view-head">
        <h2>Conflicts</h2>
        <span className="muted">
          {total !== undefined && `${plural(total, 'path')} replaced, patched or deleted by a layer`}
        </span>
      </header>
      {total === 0 ? (
        <Placeholder icon={Layers}>No path is in more than one layer.</Placeholder>
      ) : (
        <RowTable
          label="Conflicts"
          columns={COLUMNS}
          rowCount={total ?? 0}
          rowAt={rowAt}
          onRange={onRange}
          onOpen={([winner]) => goToFile(winner.ref)}
        />
      )}
    </>
  );
}
