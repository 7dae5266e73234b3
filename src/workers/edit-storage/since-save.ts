import { type CarriedEdit, entriesByKey, nameKey } from '../../workspace/edits/combine';
import type { Layer } from '../../workspace/stack/layer';
import type { StoredSave } from './database';
import type { EditRow } from './pages';

/**
 * What was edited after a save, as edits to the saved file, whose entries have other numbers.
 * `lostCount` counts those that need something which only the original had.
 */
export function editsSince(
  save: StoredSave,
  rows: ReadonlyMap<number, EditRow>,
  { original }: Layer,
): { edits: CarriedEdit[]; lostCount: number } {
  const savedRows = new Map(save.rows.map((row) => [row.entry, row]));
  const byKey = entriesByKey(original);
  const edits: CarriedEdit[] = [];
  let lostCount = 0;
  for (const number of new Set([...rows.keys(), ...savedRows.keys()])) {
    const now = rows.get(number);
    const then = savedRows.get(number);
    if (now?.serial === then?.serial) continue;
    const key = then ? then.key : now?.key;
    const found = key === undefined ? [] : (byKey.get(key) ?? []);
    const [entry] = found;
    const { content, className, removed } = now?.edit ?? {};
    const name = removed ? undefined : (now?.edit.name ?? now?.ownName ?? then?.ownName);
    if (key !== undefined && found.length !== 1) lostCount++;
    else if (!name) {
      if (key !== undefined) edits.push({ entry, edit: { removed: true } });
    } else if (!content && (key === undefined || then?.hasContent)) lostCount++;
    else {
      const isRenamed = key !== nameKey(original, name, entry);
      if (isRenamed || content) edits.push({ entry, edit: { name: isRenamed ? name : undefined, content, className } });
    }
  }
  return { edits, lostCount };
}
