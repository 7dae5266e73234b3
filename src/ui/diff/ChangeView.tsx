import { Undo2 } from 'lucide-react';
import { type ComponentType, createElement, type ReactElement, type ReactNode } from 'react';
import { type Failure, toFailure } from '../../bytes/errors';
import type { ChangeAddress, ChangeDetails } from '../../library/page/diff';
import { SIDES } from '../../workspace/diff/change';
import type { Aspect } from '../../workspace/diff/details';
import { api } from '../api';
import { Button } from '../controls/Button';
import { FailureBanner, Placeholder, WarningBanners } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { useCall } from '../hooks/use-call';
import { goToFile } from '../state/navigation';
import { useStore } from '../state/store';
import type { AspectProps } from './aspect';
import { ByteDiff } from './ByteDiff';
import { KindMark } from './KindMark';
import { LineDiff } from './LineDiff';
import { PictureDiff } from './PictureDiff';
import { useDiff } from './state';
import { CellDiff, FieldDiff } from './ValueDiff';

const ASPECTS: Record<Aspect, { label: string; View: ComponentType<AspectProps> }> = {
  record: { label: 'Fields', View: FieldDiff },
  table: { label: 'Cells', View: CellDiff },
  text: { label: 'Lines', View: LineDiff },
  picture: { label: 'Picture', View: PictureDiff },
  bytes: { label: 'Hex', View: ByteDiff },
};

interface Described extends ChangeDetails {
  aspects: Aspect[];
  failure?: Failure;
}

async function describe(address: ChangeAddress): Promise<Described> {
  const details = await api.diff.details(address);
  if (details.error || details.kind === 'moved') return { ...details, aspects: [] };
  return api.diff.aspects(address).then(
    (aspects) => ({ ...details, aspects }),
    (error) => ({ ...details, aspects: [], failure: toFailure(error) }),
  );
}

export function ChangeView({
  address,
  onRevert,
}: {
  address: ChangeAddress;
  onRevert?: (address: ChangeAddress) => void;
}): ReactNode {
  const { value: change, input } = useCall(describe, address);
  const chosen = useDiff((state) => state.aspect);
  if (!change || !input) return null;
  const { kind, path, label, aspects, error, failure, movedFrom } = change;
  const aspect = aspects.find((offered) => offered === chosen) ?? aspects.at(0);
  return (
    <>
      <div className="diff-title">
        <KindMark kind={kind} />
        <h3>
          <PathText path={path} />
        </h3>
        {label && <span className="diff-label clipped">{label}</span>}
      </div>
      <div className="toolbar">
        <span className="diff-buttons">
          {aspects.map((offered, index) => (
            // Choosing the first view clears the choice, so that the next file also opens in its own first view.
            <Button
              key={offered}
              aria-pressed={offered === aspect}
              onClick={() => useDiff.setState({ aspect: index > 0 ? offered : undefined })}
            >
              {ASPECTS[offered].label}
            </Button>
          ))}
        </span>
        <span className="spacer" />
        <OpenButtons change={change} />
        {onRevert && (
          <Button look="outlined" icon={Undo2} onClick={() => onRevert(input)}>
            Revert
          </Button>
        )}
      </div>
      <WarningBanners
        warnings={error ? [kind === 'unreadable' ? `whether it changed cannot be told: ${error}` : error] : []}
      />
      {failure && <FailureBanner failure={failure} />}
      {kind === 'changed' && movedFrom !== undefined && <p className="banner">Moved here from {movedFrom}</p>}
      {kind === 'moved' && (
        <Placeholder>
          Moved here, with the same content, from
          <strong className="diff-origin">{movedFrom}</strong>
        </Placeholder>
      )}
      {aspect && createElement(ASPECTS[aspect].View, { key: input.change, address: input, kind })}
    </>
  );
}

function OpenButtons({ change }: { change: ChangeDetails }): ReactElement[] {
  const stacks = useStore((state) => state.stacks);
  return SIDES.flatMap((side) => {
    const ref = change.refs[side];
    const layer = stacks.flatMap(({ layers }) => layers).find(({ id }) => id === ref?.layer);
    if (!ref || !layer) return [];
    return (
      <Button
        key={side}
        className="link"
        title={`In ${layer.location}`}
        disabled={!layer.enabled}
        onClick={() => goToFile(ref)}
      >
        {side === 'before' ? 'Go to old' : 'Go to new'}
      </Button>
    );
  });
}
