import './diff.css';
import { CircleCheck, Undo2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { DiffRequest, DiffSummary } from '../../library/page/diff';
import { formatCount, plural } from '../../model/wording';
import { CHANGE_KINDS } from '../../workspace/diff/change';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Busy, Placeholder } from '../controls/Notices';
import { showError } from '../state/messages';
import { applyChange } from '../state/stacks';
import { ChangeTree } from './ChangeTree';
import { ChangeView } from './ChangeView';
import { KindMark } from './KindMark';
import { SaveMenu } from './SaveMenu';
import { isFiltering, setFilter, useComparison, useDiff } from './state';

const revert = (input: Parameters<typeof api.diff.revert>[0]): void =>
  void api.diff.revert(input).then(applyChange).catch(showError);

/** A comparison from its start to its tree of changes. Those of a stack's edits can be reverted. */
export function DiffResult({ request }: { request: DiffRequest }): ReactElement {
  const { summary, isRunning, retry } = useComparison(request);
  const edited = 'editsOf' in request ? request.editsOf : undefined;
  const { selected, filter } = useDiff();
  if (isRunning) {
    return (
      <>
        <Busy />
        <Placeholder>Comparing…</Placeholder>
      </>
    );
  }
  if (!summary) {
    return (
      <Placeholder>
        The comparison did not finish.
        <Button look="outlined" onClick={retry}>
          Run again
        </Button>
      </Placeholder>
    );
  }
  if (CHANGE_KINDS.every((kind) => summary.counts[kind] === 0)) {
    return (
      <Placeholder icon={CircleCheck}>
        {edited === undefined
          ? `No changes: both versions hold the same ${plural(summary.unchanged, 'file')}.`
          : 'No changes: the archives are as on disk.'}
      </Placeholder>
    );
  }
  return (
    <>
      <FilterBar summary={summary}>
        {edited !== undefined && (
          <Button
            look="outlined"
            icon={Undo2}
            onClick={() => revert({ stack: edited, comparison: summary.id, filter })}
          >
            {isFiltering(filter) ? 'Revert these' : 'Revert all'}
          </Button>
        )}
        <SaveMenu comparison={summary.id} request={request} />
      </FilterBar>
      <div className="diff-panes" key={summary.id}>
        <ChangeTree comparison={summary.id} />
        <section className="diff-detail" aria-label="The selected change">
          {selected === undefined ? (
            <Placeholder>Select a change to see what differs.</Placeholder>
          ) : (
            <ChangeView
              address={{ comparison: summary.id, change: selected }}
              onRevert={edited === undefined ? undefined : (address) => revert({ stack: edited, ...address })}
            />
          )}
        </section>
      </div>
    </>
  );
}

function FilterBar({
  summary: { counts, unchanged },
  children,
}: {
  summary: DiffSummary;
  children: ReactNode;
}): ReactElement {
  const { hidden, text } = useDiff((state) => state.filter);
  return (
    <div className="toolbar diff-filters">
      <input
        type="search"
        aria-label="Filter changes"
        placeholder="Path or name"
        value={text}
        onChange={({ target }) => setFilter({ text: target.value })}
      />
      {CHANGE_KINDS.filter((kind) => counts[kind] > 0).map((kind) => (
        <Button
          key={kind}
          look="outlined"
          title="Show or hide these"
          aria-pressed={!hidden.includes(kind)}
          onClick={() =>
            setFilter({ hidden: hidden.includes(kind) ? hidden.filter((other) => other !== kind) : [...hidden, kind] })
          }
        >
          <KindMark kind={kind} />
          {formatCount(counts[kind])} {kind}
        </Button>
      ))}
      <span className="muted">{formatCount(unchanged)} unchanged</span>
      <span className="spacer" />
      {children}
    </div>
  );
}
