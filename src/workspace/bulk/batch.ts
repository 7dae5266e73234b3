import type { Bytes } from '../../bytes/arrays';
import type { Failure } from '../../bytes/errors';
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

/** Entries of one archive, in the order of their offsets: one task's worth of decoding. */
export interface Batch {
  origin: Origin;
  items: Item[];
}

/** What became of one entry: a value or a failure. */
export type Outcome<T> = { warnings?: string[] } & (
  | { value: T; failure?: undefined }
  | { failure: Failure; partial?: Bytes }
);
