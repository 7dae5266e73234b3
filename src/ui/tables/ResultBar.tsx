import { ChartColumn, Columns3, FileSpreadsheet, Rows2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { openDialog } from '../controls/Dialog';
import { SettingFields, Switch } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { CompareDialog } from './CompareDialog';
import type { GridState } from './grid-state';
import { copyCells, exportRows } from './saving';
import type { SheetView } from './sheet-view';

/** What was found, and what can be done with it. `name` is that of an exported file. */
export function ResultBar({ view, name }: { view: SheetView; name: string }): ReactElement {
  const { request, summary, columns, state, picked, update } = view;
  const { rowCount, candidateCount, isComplete } = summary;
  const total = plural(candidateCount, 'file' in request.source ? 'row' : 'record');
  const ofColumns = new Set(summary.columns.map(({ settingId }) => settingId));
  const toggle = (panel: GridState['panel']): { 'aria-pressed': boolean; onClick(): void } => ({
    'aria-pressed': state.panel === panel,
    onClick: () => update({ panel: state.panel === panel ? undefined : panel }),
  });
  return (
    <div className="toolbar result-bar">
      <span aria-live="polite" className="result-count">
        {rowCount === candidateCount ? total : `${formatCount(rowCount)} of ${total}`}
        {!isComplete && ' so far'}
      </span>
      <SettingFields settings={view.settings.filter(({ id }) => !ofColumns.has(id))} onSetting={view.onSetting} />
      {'scope' in request.source && (
        <Switch label="Tags as text" checked={state.tagsAsText} onChange={(tagsAsText) => update({ tagsAsText })} />
      )}
      <span className="spacer" />
      <Button
        icon={Rows2}
        disabled={picked.length < 2}
        onClick={() => openDialog(<CompareDialog request={request} ids={picked} />)}
      >
        Side by side {picked.length > 0 && <span className="badge">{picked.length}</span>}
      </Button>
      {picked.length > 0 && <Button icon={X} label="Pick none" onClick={() => update({ picked: undefined })} />}
      <Button icon={ChartColumn} {...toggle('distribution')}>
        Distribution
      </Button>
      <Button icon={Columns3} aria-label="Columns" {...toggle('columns')}>
        Columns
        <span className="badge">
          {formatCount(columns.length)} of {formatCount(Math.max(columns.length, summary.columns.length))}
        </span>
      </Button>
      <Menu
        icon={FileSpreadsheet}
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
        ]}
      >
        Save rows
      </Menu>
    </div>
  );
}
