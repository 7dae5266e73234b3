import './lists.css';
import { Package } from 'lucide-react';
import type { ReactElement } from 'react';
import type { EntryRow, ListView } from '../../library/page/lists';
import { plural } from '../../model/wording';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import { Choice } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import { type Column, RowTable } from '../controls/RowTable';
import type { ToolProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { BitmapCanvas } from '../media/BitmapCanvas';
import { useThumbnail } from '../records/values/lookups';
import { goTo } from '../state/navigation';
import { EntryPane } from './EntryPane';

/** The tool's `params`, so that Back returns to the same list. `entry` is the id whose files are shown. */
interface Choices {
  list?: string;
  filter?: string;
  entry?: number;
}

function Icon({ stack, file }: { stack: number; file: FileRef }): ReactElement {
  const bitmap = useThumbnail({ stack, file })?.bitmap;
  return <span className="list-icon">{bitmap && <BitmapCanvas bitmap={bitmap} aria-hidden />}</span>;
}

const columnsFor = (stack: number): Column<EntryRow>[] => [
  { id: 'id', title: 'Id', width: '72px', numeric: true, render: ({ id }) => id },
  {
    id: 'icon',
    title: 'Icon',
    width: '48px',
    render({ files }) {
      // A monster has no icon, and its sprite comes first.
      const file = files[0]?.ref;
      return file && <Icon stack={stack} file={file} />;
    },
  },
  { id: 'name', title: 'Name', width: 'minmax(0, 3fr)', render: ({ name }) => <span className="clipped">{name}</span> },
  {
    id: 'files',
    title: 'Files',
    width: 'minmax(0, 1fr)',
    render({ files }) {
      const missing = files.filter(({ ref }) => !ref).length;
      return (
        <>
          {plural(files.length, 'file')}
          {missing > 0 && <span className="badge missing-badge">{missing} missing</span>}
        </>
      );
    },
  },
];

export default function Lists({ stack, params }: ToolProps): ReactElement {
  const choices = (params ?? {}) as Choices;
  const { filter = '', entry } = choices;
  const choose = (changes: Choices): void =>
    goTo({ tool: 'items', params: { ...choices, ...changes } }, { replace: true });
  const { value: lists = [] } = useCall(api.lists.all, stack.id);
  const list = lists.find(({ id }) => id === choices.list) ?? lists.at(0);
  if (!list) return <Busy />;
  return (
    <>
      <header className="view-head">
        <h2>{list.label}</h2>
        <span className="spacer" />
        <Choice
          label="Show"
          value={list.id}
          choices={lists.map(({ id, label }) => ({ value: id, label }))}
          onChange={(id) => choose({ list: id, entry: undefined })}
        />
        <input
          type="search"
          aria-label="Find by name or id"
          placeholder="Name or id"
          value={filter}
          onChange={({ target }) => choose({ filter: target.value })}
        />
      </header>
      <Entries key={list.id} stack={stack.id} list={list} filter={filter} onOpen={({ id }) => choose({ entry: id })} />
      {entry !== undefined && (
        <EntryPane
          stack={stack}
          list={list}
          id={entry}
          onClose={() => choose({ entry: undefined })}
          onAdded={(id) => choose({ entry: id, filter: `${id}` })}
        />
      )}
    </>
  );
}

function Entries(props: { stack: number; list: ListView; filter: string; onOpen(row: EntryRow): void }): ReactElement {
  const { stack, list, filter, onOpen } = props;
  const { total, rowAt, onRange, failure } = useRows(api.lists.rows, { stack, list: list.id, filter });
  if (failure) return <FailureBanner failure={failure} />;
  if (total === undefined) return <Busy />;
  if (total === 0) {
    return (
      <Placeholder icon={Package}>
        {filter.trim()
          ? `No ${list.noun} has that name or id.`
          : `They are listed in ${list.source}. Open it with the game's archives.`}
      </Placeholder>
    );
  }
  return (
    <RowTable
      label={list.label}
      columns={columnsFor(stack)}
      rowCount={total}
      rowAt={rowAt}
      onRange={onRange}
      onOpen={onOpen}
    />
  );
}
