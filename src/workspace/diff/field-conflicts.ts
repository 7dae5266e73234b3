import { valuesText } from '../../model/field-text';
import type { Field } from '../../model/records';
import { compareFields } from './fields';

/**
 * What becomes of a field that a mod has changed. The game takes the winner's whole record, so a change that only a
 * lower mod makes is `lost`, and changes to different values `clash`.
 */
export type FieldOutcome = 'clash' | 'lost' | 'kept';

export interface FieldConflict {
  key: string;
  outcome: FieldOutcome;
  /** Absent where the base lacks the field. */
  base?: string;
  /** By mod, the winner last. `text` is absent where that mod lacks the field. */
  values: { text?: string; isChanged: boolean }[];
}

const ORDER: readonly FieldOutcome[] = ['clash', 'lost', 'kept'];

/** The fields that any of `mods` has changed against `base`, clashes first. The last mod wins. */
export function fieldConflicts(base: readonly Field[], mods: readonly (readonly Field[])[]): FieldConflict[] {
  const changes = mods.map(
    (after) => new Map(compareFields({ before: base, after }).map((change) => [change.key, change])),
  );
  const keys = [...new Set(changes.flatMap((changed) => [...changed.keys()]))].sort();
  const conflicts = keys.map((key): FieldConflict => {
    const own = changes.map((changed) => changed.get(key));
    const before = own.find(Boolean)?.before;
    const values = own.map((change) => {
      const field = change ? change.after : before;
      return { text: field && valuesText(field), isChanged: change !== undefined };
    });
    const changedTo = new Set(values.filter(({ isChanged }) => isChanged).map(({ text }) => text));
    const outcome = changedTo.size > 1 ? 'clash' : own.at(-1) ? 'kept' : 'lost';
    return { key, outcome, base: before && valuesText(before), values };
  });
  return ORDER.flatMap((wanted) => conflicts.filter(({ outcome }) => outcome === wanted));
}
