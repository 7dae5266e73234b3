import './tables.css';
import { SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useMemo, useRef } from 'react';
import { formatCount, plural } from '../../model/wording';
import type { GridSource, RecordSource } from '../../workspace/grid/sources';
import { api } from '../api';
import { Choice } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder, WarningBanners } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { useSize } from '../hooks/use-size';
import { DistributionPanel } from './DistributionPanel';
import { ColumnPicker } from './grid/ColumnPicker';
import { DataGrid } from './grid/DataGrid';
import { useFittedWidths } from './grid/use-fitted-widths';
import { usePicks } from './grid/use-picks';
import { QueryBar } from './query/QueryBar';
import { MistakeNotice, QueryHelp } from './query/QueryHelp';
import { useSearch } from './query/use-search';
import { ResultBar } from './ResultBar';
import { columnNamesOf, layOutColumns, shownColumns } from './view/columns';
import { AT_START, type UpdateGrid, updateGrid, useGridState } from './view/grid-state';
import type { SheetView, TableSettings } from './view/sheet-view';

interface Props extends Partial<TableSettings> {
  source: GridSource;
  /** The key under which its query, sorting and columns are remembered. */
  stateKey: string;
  /** The name of an exported file. */
  name: string;
  autoFocus?: boolean;
}

/** A query box over a grid, for records and tables alike. */
export function SheetBrowser(props: Props): ReactElement {
  const { stateKey, settings = [], onSetting = () => {} } = props;
  const state = useGridState(stateKey);
  const update: UpdateGrid = (changes) => updateGrid(stateKey, changes);
  const { query, className, columns: chosen, pinned, widths } = state;
  const source = 'scope' in props.source ? { ...props.source, className } : props.source;
  const { found, mistake, failure, pending } = useSearch({ source, query });
  const run = (query: string): void => update({ query, ...AT_START });

  const summary = found?.summary;
  const frame = useRef<HTMLDivElement>(null);
  const room = useSize(frame).width;
  const fitted = useFittedWidths(
    summary?.isComplete ? found?.request : undefined,
    summary ? columnNamesOf(shownColumns(summary, chosen)) : [],
  );
  const columns = useMemo(
    () => (summary ? layOutColumns(summary, { columns: chosen, pinned, widths }, fitted, room) : []),
    [summary, chosen, pinned, widths, fitted, room],
  );
  const { picked, onPick } = usePicks({ source, query }, state, update);
  // A hidden column goes on giving the order.
  const isSorted = ({ name }: { name: string }): boolean => name === state.sort?.column;
  const sort = columns.some(isSorted) || summary?.columns.some(isSorted) ? state.sort : undefined;
  const view: SheetView | undefined = found && {
    ...found,
    request: { ...found.request, sort, tagsAsText: state.tagsAsText && 'scope' in source },
    columns,
    state,
    update,
    picked,
    onPick,
    settings,
    onSetting,
  };

  return (
    <div ref={frame} className="sheet-browser">
      {pending && <Busy />}
      <div className="toolbar">
        {'scope' in source && (
          <ClassChoice source={source} onChange={(className) => update({ className, ...AT_START })} />
        )}
        <QueryBar
          source={source}
          look={state}
          isInvalid={mistake !== undefined}
          autoFocus={props.autoFocus}
          update={update}
        />
        <QueryHelp />
      </div>
      {mistake && <MistakeNotice query={query} mistake={mistake} onRun={run} />}
      {failure && <FailureBanner failure={failure} />}
      {view && <Result view={view} name={props.name} onRun={run} />}
    </div>
  );
}

function Result({ view, name, onRun }: { view: SheetView; name: string; onRun(query: string): void }): ReactElement {
  const { rowCount, unreadableCount, candidateCount } = view.summary;
  const hasCells = rowCount > 0 && view.columns.length > 0;
  const leftOut = `${plural(unreadableCount, 'damaged record')} had to be left out. Verify lists the causes`;
  const closePanelOnEscape = ({ key, target, currentTarget }: KeyboardEvent): void => {
    if (key !== 'Escape' || !(target instanceof Element && target.closest('.side-panel'))) return;
    view.update({ panel: undefined });
    currentTarget.querySelector<HTMLElement>('[role=grid]')?.focus();
  };
  return (
    <>
      <ResultBar view={view} name={name} />
      <WarningBanners warnings={unreadableCount > 0 ? [leftOut] : []} />
      <div className="result" onKeyDown={closePanelOnEscape}>
        {hasCells ? (
          <DataGrid view={view} />
        ) : (
          <Placeholder icon={SearchX}>
            {candidateCount > 0 ? 'Nothing matches.' : 'There are no rows here.'}
          </Placeholder>
        )}
        {view.state.panel === 'columns' && <ColumnPicker view={view} />}
        {view.state.panel === 'distribution' && hasCells && <DistributionPanel view={view} onRun={onRun} />}
      </div>
    </>
  );
}

/** A line break can separate the classes, since no class name contains one. */
const ANY_CLASS = '\n';

function ClassChoice(props: { source: RecordSource; onChange(className?: string): void }): ReactElement {
  const { stack, scope, className } = props.source;
  const counts = new Map(useCall(api.tables.classes, { stack, scope }).value);
  // A saved query may name a class that is not here.
  if (className !== undefined && !counts.has(className)) counts.set(className, 0);
  const choices = Array.from(counts, ([value, count]) => ({
    value,
    label: `${value || 'None'} (${formatCount(count)})`,
  }));
  return (
    <Choice
      label="Class"
      value={className ?? ANY_CLASS}
      choices={[{ value: ANY_CLASS, label: 'Any' }, ...choices]}
      onChange={(value) => props.onChange(value === ANY_CLASS ? undefined : value)}
    />
  );
}
