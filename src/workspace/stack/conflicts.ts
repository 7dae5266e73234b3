import { Mark } from '../../model/entries';
import { inNaturalOrder } from '../../model/natural-order';
import { type Catalog, perCatalog } from './catalog';

/** The entries that replace, patch or delete something, and have the last word on it, by path. */
export const conflictsOf = perCatalog((catalog: Catalog): number[] => {
  const conflicts = [];
  for (let file = 0; file < catalog.count; file++) {
    const hasEffect = catalog.shadowedBy(file) !== undefined || catalog.marks(file) & Mark.deletion;
    if (hasEffect && catalog.copiesOf(file)[0] === file) conflicts.push(file);
  }
  return inNaturalOrder(conflicts, (file) => catalog.path(file));
});
