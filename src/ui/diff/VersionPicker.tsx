import { ArrowLeftRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StackView } from '../../library/page/views';
import type { Both, SideName } from '../../workspace/diff/change';
import { Button } from '../controls/Button';
import { useDiff } from './state';
import { layersUnder, layerVersion, stackVersion, type Version } from './versions';

export function VersionPicker({ stacks, versions }: { stacks: StackView[]; versions: Both<Version> }): ReactElement {
  const canOverlay = (after: Version): boolean => layersUnder(stacks, after).length > 0;
  const choose = ({ before, after }: Both<Version>): void =>
    useDiff.setState({ chosen: { before: before === 'under' && !canOverlay(after) ? versions.after : before, after } });
  const places = stacks.flatMap(({ layers }) => layers.map(({ location }) => location));
  const isAmbiguous = (location: string): boolean => places.indexOf(location) !== places.lastIndexOf(location);

  const picker = (side: SideName, label: string): ReactElement => (
    <label className="field">
      {label}
      <select
        aria-label={`${label} version`}
        value={versions[side]}
        onChange={({ target }) => choose({ ...versions, [side]: target.value })}
      >
        {side === 'before' && (
          <option value="under" disabled={!canOverlay(versions.after)}>
            What lies under the new one
          </option>
        )}
        {stacks.map((stack, index) => (
          <optgroup key={stack.id} label={stack.label}>
            {stack.layers.length > 1 && (
              <option value={stackVersion(stack)} disabled={!stack.layers.some(({ enabled }) => enabled)}>
                All of {stack.label}
                {stacks.length > 1 && ` (stack ${index + 1})`}
              </option>
            )}
            {stack.layers.map((layer, position) => (
              <option key={layer.id} value={layerVersion(layer)}>
                {layer.location}
                {isAmbiguous(layer.location) && ` (stack ${index + 1}, layer ${position + 1})`}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
  return (
    <>
      {picker('before', 'Old')}
      <Button
        icon={ArrowLeftRight}
        label="Swap old and new"
        disabled={versions.before === 'under'}
        onClick={() => choose({ before: versions.after, after: versions.before })}
      />
      {picker('after', 'New')}
    </>
  );
}
