import type { Bytes } from '../../bytes/arrays';
import type { Failure } from '../../bytes/errors';
import type { EntryPlan } from '../../model/archive';
import type { Item, Origin } from '../stack/item';

/** Entries of one archive, in the order of their offsets: what one pool task decodes. */
export interface Batch {
  origin: Origin;
  /** Each property of the plans as a column, which crosses to another thread several times as fast as objects do. */
  plans: Record<string, unknown[]>;
  patches: Item['patches'][];
}

export function batchOf(origin: Origin, items: readonly Item[]): Batch {
  const plans: Batch['plans'] = {};
  items.forEach(({ plan }, index) => {
    for (const key in plan) (plans[key] ??= Array(items.length).fill(undefined))[index] = plan[key as keyof EntryPlan];
  });
  return { origin, plans, patches: items.map(({ patches }) => patches) };
}

export function itemsOf({ plans, patches }: Batch): Item[] {
  const rebuilt = patches.map((): Record<string, unknown> => ({}));
  for (const [key, column] of Object.entries(plans)) {
    for (let index = 0; index < column.length; index++) rebuilt[index][key] = column[index];
  }
  return rebuilt.map((plan, index) => ({ plan: plan as unknown as EntryPlan, patches: patches[index] }));
}

/** The stated size of each entry's content, or 0 where it is unknown. */
export const sizesOf = ({ plans }: Batch): number[] => (plans.size ?? []).map((size) => Math.max(0, size as number));

/** The result for one entry: a value or a failure. */
export type Outcome<T> = { warnings?: string[] } & (
  | { value: T; failure?: undefined }
  | { failure: Failure; partial?: Bytes }
);
