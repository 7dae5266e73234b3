import { invalid } from '../../bytes/errors';
import type { CellChange } from '../../workspace/diff/cells';
import type { Comparison } from '../../workspace/diff/change';
import { type ChangeFilter, type ChangeRow, filterChanges } from '../../workspace/diff/change-tree';
import type { LineChanges } from '../../workspace/diff/lines';
import { isTicked, type Tick } from '../../workspace/diff/ticks';
import { Recent } from '../../workspace/recent';
import type { StackComparison } from '../diff';

/** The changes of a comparison that a filter leaves. */
export interface Filtered {
  comparison: number;
  filter: ChangeFilter;
  /** For a patch, which takes only the ticked ones. */
  ticks?: Tick[];
}

/** The last comparison, and the lists of it that the page scrolls through. */
export class ShownDiff {
  latest?: { id: number; request: string; comparison: StackComparison };
  readonly trees = new Recent<ChangeRow[]>(1);
  readonly cells = new Recent<CellChange[]>(1);
  readonly lines = new Recent<LineChanges>(1);

  comparison(id: number): Comparison {
    if (this.latest?.id !== id) throw invalid('this comparison has been replaced by another');
    return this.latest.comparison;
  }

  filtered({ comparison, filter, ticks = [] }: Filtered): Comparison {
    const whole = this.comparison(comparison);
    const changes = filterChanges(whole.changes, filter)
      .map((index) => whole.changes[index])
      .filter(({ path }) => isTicked(ticks, path));
    const total = whole.changes.length;
    return changes.length === total ? whole : { ...whole, changes, filtered: { ...filter, total } };
  }
}
