import { FolderOpen } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { baseName } from '../../model/paths';
import { formatSize, plural } from '../../model/wording';
import type { Row, SortKey } from '../../workspace/tree/rows';
import { api } from '../api';
import { Placeholder } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, type ColumnSort, RowTable } from '../controls/RowTable';
import type { SetSubject, TabProps } from '../feature';
import { useRows } from '../hooks/use-rows';
import { goTo } from '../state/navigation';
import { RowIcon, RowMarks } from '../tree/RowIcon';
import { nodeOf } from '../tree/tree-commands';

function columnsFor(showsPaths: boolean, showsOrigin: boolean): Column<Row>[] {
  const name = (row: Row): ReactElement =>
    row.kind === 'folder' ? (
      <>
        <span className="clipped">{row.name || '/'}</span>
        <span className="muted">{plural(row.fileCount, 'file')}</span>
      </>
    ) : (
      <>
        <PathText path={showsPaths ? row.path : baseName(row.path)} />
        <RowMarks row={row} />
        <span className="muted clipped">{row.label}</span>
      </>
    );
  const origin: Column<Row> = {
    id: 'origin',
    title: 'Archive',
    width: '200px',
    render: (row) => row.kind === 'file' && <span className="clipped">{row.origin}</span>,
  };
  return [
    {
      id: 'name',
      title: 'Name',
      width: 'minmax(0, 1fr)',
      render: (row) => (
        <>
          <RowIcon row={row} />
          {name(row)}
        </>
      ),
    },
    ...(showsOrigin ? [origin] : []),
    { id: 'size', title: 'Size', width: '100px', numeric: true, render: (row) => formatSize(row.size) },
    {
      id: 'stored',
      title: 'Stored',
      width: '100px',
      numeric: true,
      render: (row) => row.kind === 'file' && formatSize(row.storedSize),
    },
  ];
}

/** A folder's children, or a filter's matches. */
export function FolderList({ subject: { stack, of } }: TabProps<SetSubject>): ReactElement {
  const [sort, setSort] = useState<ColumnSort>();
  const listing = {
    kind: 'contents',
    of,
    sortBy: sort?.by as SortKey | undefined,
    descending: sort?.descending,
  } as const;
  const { total, rowAt, onRange } = useRows(api.tree.rows, { stack: stack.id, listing });
  if (total === 0) return <Placeholder icon={FolderOpen}>There are no files here.</Placeholder>;
  return (
    <RowTable
      label="Contents"
      columns={columnsFor('filter' in of, stack.layers.length > 1)}
      rowCount={total ?? 0}
      rowAt={rowAt}
      onRange={onRange}
      sort={sort}
      onSort={setSort}
      onOpen={(row) => goTo(nodeOf(row))}
    />
  );
}
