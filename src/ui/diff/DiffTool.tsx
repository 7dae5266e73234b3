import { GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../controls/Button';
import { Placeholder } from '../controls/Notices';
import type { ToolProps } from '../feature';
import { pickAndOpen } from '../opening/picking';
import { useStore } from '../state/store';
import { DiffResult } from './DiffResult';
import { useDiff } from './state';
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
        <DiffResult request={layers} />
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
