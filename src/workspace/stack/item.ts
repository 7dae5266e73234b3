import type { SourceSpec } from '../../bytes/source';
import type { EntryPlan } from '../../model/archive';

/** An archive as plain data. */
export interface Origin {
  decoder: string;
  source: SourceSpec;
  shared: unknown;
}

/** An entry as plain data. */
export interface Item {
  plan: EntryPlan;
  /** Set where the entry is a patch to apply. */
  patches?: { base?: { origin: Origin; item: Item } };
}
