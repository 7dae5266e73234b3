import './links.css';
import { ChevronDown, ChevronRight, Repeat, Unlink } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { FileAddress } from '../../library/page/files';
import type { UsageView, UserRow } from '../../library/page/links';
import { baseName } from '../../model/paths';
import type { Weight } from '../../model/record-rules';
import { shortestFloat } from '../../model/records';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Choice, Switch } from '../controls/Fields';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import type { FileSubject, TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { targetKey } from '../state/store';
import { AfterScan } from './AfterScan';
import { goToLink, textColumn } from './columns';

const INDENT = 14;
/** Deeper rows would leave no room for their paths. */
const MAX_INDENTS = 12;
const CLOSED: UsageView = { opensAll: false, toggled: [] };
/** The choice beside the classes. An empty value would be the records without one. */
const TREE = '*';

/** By file, so that Back finds the tree as it was left. */
const useViews = create<Record<string, UsageView | undefined>>(() => ({}));

export default function UsedBy({ subject: { stack, file } }: TabProps<FileSubject>): ReactElement {
  return (
    <AfterScan stack={stack.id}>
      <Users stack={stack.id} file={file.ref} hasRecords={stack.hasRecords} />
    </AfterScan>
  );
}

function Users({ hasRecords, ...address }: FileAddress & { hasRecords: boolean }): ReactElement {
  const noun = hasRecords ? 'record' : 'file';
  const key = targetKey({ file: address.file });
  const view = useViews((views) => views[key] ?? CLOSED);
  const setView = (next: UsageView): void => useViews.setState({ [key]: next });
  const { value: summary, failure } = useCall(api.links.usageSummary, address);
  const { total, rowAt, onRange, input } = useRows(api.links.users, { ...address, view });
  if (failure) return <FailureBanner failure={failure} />;
  if (!summary || !input) return <Busy />;
  if (summary.total === 0)
    return <Placeholder icon={Unlink}>No {noun} in the open archives links to this file.</Placeholder>;

  const toggle = ({ chain }: UserRow): void => {
    if (!('toggled' in view)) return;
    const others = view.toggled.filter((toggled) => `${toggled}` !== `${chain}`);
    setView({ ...view, toggled: others.length < view.toggled.length ? others : [...others, chain] });
  };
  const classChoices = summary.classes.map(([value, count]) => ({
    value,
    label: `${value || 'No class'} (${formatCount(count)})`,
  }));
  return (
    <>
      <div className="toolbar">
        {hasRecords && (
          <Choice
            label="Show"
            value={'className' in view ? view.className : TREE}
            choices={[{ value: TREE, label: 'All, as a tree' }, ...classChoices]}
            onChange={(className) => setView(className === TREE ? CLOSED : { className })}
          />
        )}
        {'opensAll' in view && (
          <Switch
            label="Expand all"
            checked={view.opensAll}
            onChange={(opensAll) => setView({ opensAll, toggled: [] })}
          />
        )}
        <span className="spacer" />
        <span className="muted">
          Used by {plural(summary.direct, noun)}
          {summary.total > summary.direct &&
            `, and through ${summary.direct === 1 ? 'it' : 'them'} by ${formatCount(summary.total - summary.direct)} more`}
        </span>
      </div>
      <RowTable
        label="Used by"
        columns={[
          ...('className' in input.view ? LIST_COLUMNS : treeColumns(toggle, hasRecords)),
          ...(summary.hasWeights ? WEIGHTS : []),
        ]}
        rowCount={total ?? 0}
        rowAt={rowAt}
        onRange={onRange}
        onKey={(key, row) =>
          row.isUsed && !row.isCycle && key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight') && toggle(row)
        }
        onOpen={({ user, keys }) => goToLink(user, keys[0])}
      />
    </>
  );
}

const NAME = textColumn<UserRow>('Name', ({ user }) => user.label);
const FIELD = textColumn<UserRow>('Field', ({ keys }) => keys.join(', '));
const numberColumn = (title: string, width: string, textOf: (weight: Weight) => string): Column<UserRow> => ({
  ...textColumn<UserRow>(title, ({ weights }) => weights.map(textOf).join(', ')),
  width,
  numeric: true,
});
const WEIGHTS = [
  numberColumn('Weight', '104px', ({ weight, total }) => `${shortestFloat(weight)} of ${shortestFloat(total)}`),
  numberColumn('Share', '72px', ({ weight, total }) =>
    weight > 0 ? `${((100 * weight) / total).toFixed(2)}%` : 'never',
  ),
];
const RECORD: Column<UserRow> = {
  id: 'record',
  title: 'Record',
  width: 'minmax(0, 5fr)',
  render: ({ user }) => <PathText path={user.path} />,
};

const LIST_COLUMNS: Column<UserRow>[] = [
  RECORD,
  NAME,
  FIELD,
  textColumn('Through', ({ depth, target }) => (depth > 1 ? baseName(target) : undefined)),
  { id: 'steps', title: 'Steps', width: '56px', numeric: true, render: ({ depth }) => depth },
];

function treeColumns(toggle: (row: UserRow) => void, hasRecords: boolean): Column<UserRow>[] {
  const branch: Column<UserRow> = { ...RECORD, render: (row) => <Branch row={row} onToggle={() => toggle(row)} /> };
  return hasRecords
    ? [branch, NAME, FIELD, textColumn('Class', ({ className }) => className)]
    : [
        { ...branch, title: 'File' },
        { ...FIELD, title: 'Used as' },
      ];
}

function Branch({ row, onToggle }: { row: UserRow; onToggle(): void }): ReactElement {
  const { user, depth, isOpen, isCycle, isUsed } = row;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <span className="branch" style={{ marginLeft: Math.min(depth - 1, MAX_INDENTS) * INDENT }}>
        {isCycle && <Repeat aria-hidden />}
        {isUsed && !isCycle && (
          <button
            type="button"
            aria-label={`Users of ${baseName(user.path)}`}
            aria-expanded={isOpen}
            tabIndex={-1}
            onClick={(event) => {
              event.stopPropagation();
              onToggle();
            }}
          >
            <Chevron aria-hidden />
          </button>
        )}
      </span>
      <PathText path={user.path} />
      {isCycle && (
        <span className="badge" title="It already stands higher up in this chain">
          cycle
        </span>
      )}
    </>
  );
}
