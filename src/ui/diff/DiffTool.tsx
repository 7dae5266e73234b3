import './diff.css';
import { CircleCheck, GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../model/wording';
import type { Summary } from '../../workers/api/diff';
import { type Both, CHANGE_KINDS } from '../../workspace/diff/change';
import { Button } from '../controls/Button';
import { Busy, Placeholder } from '../controls/Notices';
import type { ToolProps } from '../feature';
import { pickAndOpen } from '../state/picking';
import { useStore } from '../state/store';
import { ChangeTree } from './ChangeTree';
import { ChangeView } from './ChangeView';
import { KindMark } from './KindMark';
import { SaveMenu } from './SaveMenu';
import { setFilter, useComparison, useDiff } from './state';
import { VersionPicker } from './VersionPicker';
import { likelyVersions, resolve } from './versions';

export default function DiffTool({ stack }: ToolProps): ReactElement {
  const stacks = useStore((state) => state.stacks);
  const chosen = useDiff((state) => state.chosen);
  const versions = chosen && resolve(stacks, chosen) ? chosen : likelyVersions(stacks, stack);
  const layers = versions && resolve(stacks, versions);
  return (
    <>
      <header className="view-head diff-head">
        <h2>Diff</h2>
        {versions && <VersionPicker stacks={stacks} versions={versions} />}
      </header>
      {layers ? (
        <Outcome layers={layers} />
      ) : (
        <Placeholder icon={GitCompareArrows}>
          Open another version to see what changed.
          <span className="diff-buttons">
            <Button look="outlined" onClick={() => pickAndOpen({ apart: true })}>
              Other archives…
            </Button>
            <Button look="outlined" onClick={() => pickAndOpen({ folder: true, apart: true })}>
              Another game folder…
            </Button>
          </span>
        </Placeholder>
      )}
    </>
  );
}

function Outcome({ layers }: { layers: Both<number[]> }): ReactElement {
  const { summary, isRunning, retry } = useComparison(layers);
  const selected = useDiff((state) => state.selected);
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
        No changes: both versions hold the same {plural(summary.unchanged, 'file')}.
      </Placeholder>
    );
  }
  return (
    <>
      <FilterBar summary={summary} />
      <div className="diff-panes" key={summary.id}>
        <ChangeTree comparison={summary.id} />
        <section className="diff-detail" aria-label="The selected change">
          {selected === undefined ? (
            <Placeholder>Select a change to see what differs.</Placeholder>
          ) : (
            <ChangeView address={{ comparison: summary.id, change: selected }} />
          )}
        </section>
      </div>
    </>
  );
}

function FilterBar({ summary: { id, counts, unchanged } }: { summary: Summary }): ReactElement {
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
      <SaveMenu comparison={id} />
    </div>
  );
}
