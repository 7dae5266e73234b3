import { ChartColumn, Columns3, FileSpreadsheet, Rows2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { Detail } from '../controls/Detail';
import { openDialog } from '../controls/Dialog';
import { SettingFields, Switch } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { CompareDialog } from './CompareDialog';
import { EditMenu } from './editing/EditMenu';
import { columnNamesOf, type GridColumn } from './view/columns';
import type { GridState } from './view/grid-state';
import { copyAsTable, copyCells, exportRows } from './view/saving';
import { clamped, type SheetView, showDistribution, sortBy } from './view/sheet-view';

/** What was found, and what can be done with it. `name` is that of an exported file. */
export function ResultBar({ view, name }: { view: SheetView; name: string }): ReactElement {
  const { request, summary, columns, state, picked, update } = view;
  const { rowCount, candidateCount, isComplete } = summary;
  const total = plural(candidateCount, 'file' in request.source ? 'row' : 'record');
  const ofColumns = new Set(summary.columns.map(({ settingId }) => settingId));
  const toggle = (panel: GridState['panel'], show: () => void): { 'aria-pressed': boolean; onClick(): void } => ({
    'aria-pressed': state.panel === panel,
    onClick: state.panel === panel ? () => update({ panel: undefined }) : show,
  });
  const shownColumns = `${formatCount(columns.length)} of ${formatCount(Math.max(columns.length, summary.columns.length))}`;
  return (
    <div className="toolbar result-bar">
      <span aria-live="polite" className="result-count">
        {rowCount === candidateCount ? total : `${formatCount(rowCount)} of ${total}`}
        {!isComplete && ' so far'}
      </span>
      {request.sort && !columnNamesOf(columns).includes(request.sort.column) && (
        <Button icon={X} title="End this order" onClick={() => sortBy(view, undefined)}>
          Sorted by {request.sort.column}
        </Button>
      )}
      <SettingFields settings={view.settings.filter(({ id }) => !ofColumns.has(id))} onSetting={view.onSetting} />
      {'scope' in request.source && (
        <Switch label="Tags as text" checked={state.tagsAsText} onChange={(tagsAsText) => update({ tagsAsText })} />
      )}
      <span className="spacer" />
      <Button
        icon={Rows2}
        title="Side by side"
        disabled={picked.length < 2}
        onClick={() => openDialog(<CompareDialog request={request} ids={picked} />)}
      >
        Side by side {picked.length > 0 && <span className="badge">{picked.length}</span>}
      </Button>
      {picked.length > 0 && <Button icon={X} label="Pick none" onClick={() => update({ picked: undefined })} />}
      <Button
        icon={ChartColumn}
        title="Distribution"
        {...toggle('distribution', () => showDistribution(view, columnWorthDescribing(view)))}
      >
        Distribution
      </Button>
      <Button
        icon={Columns3}
        aria-label="Columns"
        aria-description={shownColumns}
        title="Columns"
        {...toggle('columns', () => update({ panel: 'columns' }))}
      >
        Columns
        <Detail className="badge" text={shownColumns} />
      </Button>
      {summary.isEditable && <EditMenu view={view} />}
      <Menu
        icon={FileSpreadsheet}
        title="Export rows"
        disabled={!isComplete}
        items={[
          {
            label: 'As CSV',
            hint: 'These rows and columns, for a spreadsheet',
            run: () => exportRows(view, name, 'csv'),
          },
          { label: 'As JSON', run: () => exportRows(view, name, 'json') },
          'separator',
          { label: 'Copy the selected cells', disabled: rowCount === 0, run: () => copyCells(view) },
          {
            label: 'Copy as a Markdown table',
            hint: 'The selected cells, or else all rows',
            disabled: rowCount === 0,
            run: () => copyAsTable(view, 'markdown'),
          },
          { label: 'Copy as a wiki table', disabled: rowCount === 0, run: () => copyAsTable(view, 'wiki') },
        ]}
      >
        Export rows
      </Menu>
    </div>
  );
}

/** Every row has a path of its own, so from there the cursor moves on to some numbers. */
function columnWorthDescribing(view: SheetView): number {
  const { column } = clamped(view, view.state.cursor);
  const isNaming = ({ name }: GridColumn): boolean => view.summary.naming.includes(name);
  if (!view.columns.filter(isNaming).some(({ index }) => index === column)) return column;
  return view.columns.find((other) => other.isNumeric && other.filled > 0 && !isNaming(other))?.index ?? column;
}
