import type { ReactNode } from 'react';
import type { StackView } from '../../library/page/views';
import { baseName } from '../../model/paths';
import { api } from '../api';
import { change } from '../state/stacks';

/** Shows where a stack's edits go, and starts a mod. */
export default function ModBar({ stack: { id, layers, mods, targetMod } }: { stack: StackView }): ReactNode {
  const editable = layers.filter(({ canBeEdited }) => canBeEdited);
  const inPlace = editable.length === 1 ? editable[0].name : "Each file's own archive";
  const labelOf = (mod: string): string =>
    mods.filter((other) => baseName(other) === baseName(mod)).length > 1 ? mod : baseName(mod);
  return (
    <>
      {editable.length > 0 && (
        <label>
          <span className="muted">Edits go to</span>
          <select
            value={editable.length > 1 ? (targetMod ?? '') : ''}
            onChange={({ target }) => change(api.mods.choose({ stack: id, mod: target.value || false }))}
          >
            {editable.length > 1 &&
              mods.toReversed().map((mod) => (
                <option key={mod} value={mod}>
                  {labelOf(mod)}
                </option>
              ))}
            <option value="">{inPlace}</option>
          </select>
        </label>
      )}
      <button
        type="button"
        className="link"
        title="An empty mod on top, which takes all edits"
        onClick={() => change(api.mods.start(id))}
      >
        New mod
      </button>
    </>
  );
}
