import { FileDown, Info, Link2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DanglingRow, DanglingScope } from '../../library/page/links';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Choice } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder, WarningBanners } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import type { ToolProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { downloadSink } from '../save/download';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { goTo } from '../state/navigation';
import { AfterScan } from './AfterScan';
import { goToLink, textColumn } from './columns';

const ALL = 'all';

const COLUMNS: Column<DanglingRow>[] = [
  { id: 'path', title: 'Missing file', width: 'minmax(0, 5fr)', render: ({ path }) => <PathText path={path} /> },
  { id: 'user', title: 'Named in', width: 'minmax(0, 5fr)', render: ({ user }) => <PathText path={user.path} /> },
  textColumn('Needed as', ({ key }) => key),
];

/** The tool's `params`, so that Back returns to the same list. */
interface Choices {
  /** A layer's id, or `ALL`. At first it is the top database, which is the mod. */
  layer?: string;
  filter?: string;
}

export default function DanglingLinks({ stack, params }: ToolProps): ReactElement {
  const { layer, filter = '' } = (params ?? {}) as Choices;
  const choose = (changes: Choices): void =>
    goTo({ tool: 'dangling', params: { layer, filter, ...changes } }, { replace: true });
  const databases = (useCall(api.links.databases, stack.id).value ?? []).toReversed();
  const choices = [
    ...databases.map(({ id, name }) => ({
      value: `${id}`,
      label: stack.layers.find((layer) => layer.id === id)?.label ?? name,
    })),
    { value: ALL, label: 'All databases' },
  ];
  const { value: chosen } = choices.find(({ value }) => value === layer) ?? choices[0];
  return (
    <>
      <header className="view-head">
        <h2>Dangling links</h2>
        <span className="spacer" />
        {databases.length > 1 && (
          <Choice
            label="In the records of"
            value={chosen}
            choices={choices}
            onChange={(value) => choose({ layer: value })}
          />
        )}
        <input
          type="search"
          aria-label="Filter missing paths"
          placeholder={`Filter, such as ${stack.hasRecords ? '.dbr' : '.wav'}`}
          value={filter}
          onChange={({ target }) => choose({ filter: target.value })}
        />
      </header>
      {(databases.length > 0 || !stack.hasRecords) && (
        <AfterScan stack={stack.id}>
          <List key={chosen} stack={stack.id} layer={chosen === ALL ? undefined : Number(chosen)} filter={filter} />
        </AfterScan>
      )}
    </>
  );
}

const CSV_NAME = 'dangling links.csv';

const exportList = (scope: DanglingScope): Promise<void> =>
  runJob('Exporting', (options) =>
    fill(CSV_NAME, downloadSink(CSV_NAME), (onPiece) => api.links.danglingCsv(scope, { ...options, onPiece })),
  );

function List(scope: DanglingScope): ReactElement {
  const { value: summary, failure } = useCall(api.links.danglingSummary, scope);
  const { total = 0, rowAt, onRange } = useRows(api.links.dangling, scope);
  if (failure) return <FailureBanner failure={failure} />;
  if (!summary) return <Busy />;
  const { pathCount, missingBase, unopenedArchives } = summary;
  const baseWarning = `the game's ${missingBase} is not open, so links into it are listed too. Add it, and those of the expansions`;
  return (
    <>
      <WarningBanners warnings={missingBase && pathCount > 0 ? [baseWarning] : []} />
      <div className="banner dangling-count">
        <Info aria-hidden className="note-icon" />
        <p>
          {pathCount > 0 && (
            <strong>
              {plural(total, 'link')} to {plural(pathCount, 'missing file')}.{' '}
            </strong>
          )}
          {unopenedArchives.length > 0
            ? `Links into archives that are not open were not checked: ${unopenedArchives.join(', ')}.`
            : 'Every link was checked.'}
        </p>
        {pathCount > 0 && (
          <Button icon={FileDown} look="outlined" onClick={() => exportList(scope)}>
            Export as CSV
          </Button>
        )}
      </div>
      {pathCount === 0 ? (
        <Placeholder icon={Link2}>{scope.filter ? 'No dangling link matches.' : 'No link dangles.'}</Placeholder>
      ) : (
        <RowTable
          label="Dangling links"
          columns={COLUMNS}
          rowCount={total}
          rowAt={rowAt}
          onRange={onRange}
          onOpen={({ user, key }) => goToLink(user, key)}
        />
      )}
    </>
  );
}
