import type { Bytes } from '../../bytes/arrays';
import type { SourceSpec } from '../../bytes/source';

/** How one entry differs from the file on disk. It is replaced, never changed in place. */
export interface EntryEdit {
  /** A raw name. */
  name?: Bytes;
  content?: SourceSpec | Bytes;
  /** For a record: its class, and its content before the first edit, by which an edit back is recognised. */
  className?: string;
  baseline?: Bytes;
  removed?: boolean;
}
