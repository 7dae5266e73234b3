import { invalid } from '../../bytes/errors';
import type { Catalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';
import { type Both, type Comparison, mapBoth, SIDES } from './change';
import { type ChangeFilter, filterChanges } from './change-tree';

/** Some changes of the kept comparison. */
export interface Filtered {
  comparison: number;
  filter: ChangeFilter;
}

/** The last comparison, which the page pages through. */
let latest: { id: number; request: string; madeFrom: Both<Catalog>; comparison: Comparison } | undefined;
let lastId = 0;

/** Gives the id of a comparison, which is made again only for another request or after a change to its stacks. */
export async function keepComparison(
  request: string,
  stacks: Both<Stack>,
  make: () => Promise<Comparison>,
): Promise<number> {
  const madeFrom = mapBoth(stacks, ({ catalog }) => catalog);
  if (latest?.request !== request || SIDES.some((side) => latest?.madeFrom[side] !== madeFrom[side])) {
    const comparison = await make();
    latest = { id: ++lastId, request, madeFrom, comparison };
  }
  return latest.id;
}

export function comparisonOf(id: number): Comparison {
  if (latest?.id !== id) throw invalid('this comparison has been replaced by another');
  return latest.comparison;
}

export function filtered({ comparison, filter }: Filtered): Comparison {
  const whole = comparisonOf(comparison);
  const changes = filterChanges(whole.changes, filter).map((index) => whole.changes[index]);
  const total = whole.changes.length;
  return changes.length === total ? whole : { ...whole, changes, filtered: { ...filter, total } };
}
