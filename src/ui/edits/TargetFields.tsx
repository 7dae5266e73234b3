import type { ReactElement } from 'react';
import type { PatchTarget } from '../../model/saving';

const TARGETS: [string, PatchTarget | undefined][] = [
  ['What its files suggest', undefined],
  ['A GRF', { archive: '' }],
  ['The game folder', 'folder'],
];

export function TargetFields({
  target,
  onChange,
}: {
  target?: PatchTarget;
  onChange(target?: PatchTarget): void;
}): ReactElement {
  return (
    <>
      <label>
        Apply it to
        <select
          value={TARGETS.findIndex(([, other]) => typeof other === typeof target)}
          onChange={(event) => onChange(TARGETS[event.target.selectedIndex][1])}
        >
          {TARGETS.map(([label], index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {typeof target === 'object' && (
        <label>
          Target GRF
          <input
            type="text"
            value={target.archive}
            placeholder="The patcher's default"
            spellCheck={false}
            onChange={(event) => onChange({ archive: event.target.value })}
          />
        </label>
      )}
    </>
  );
}
