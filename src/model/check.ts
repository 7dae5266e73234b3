import type { StackReader } from './game-list';
import type { Field } from './records';

/** Something that is missing or wrong at one place. Problems that agree in all but `path` and `field` become one finding. */
export interface Problem {
  /** A short id for scripts, such as `missing-file`. */
  rule: string;
  /** An error is something that the game will miss or fail on. */
  severity: 'error' | 'warning';
  /** What it is about, such as a missing path, a tag or an id. By default, this is `path`. */
  subject?: string;
  /** A sentence about the subject, without a capital or a full stop. */
  message: string;
  /** The file in which to mend it. */
  path: string;
  /** A record's field, or the row of a table. */
  field?: string;
}

/** What a game's rule can ask. Paths are those of the whole stack. */
export interface CheckContext extends StackReader {
  /** The files to check: those of the mod. A problem whose `path` is not among them is left out. */
  paths: readonly string[];
  /** Calls `visit` for each of the records to check whose class is `className`. */
  forEachRecord(className: string, visit: (path: string, fields: Field[]) => void): Promise<void>;
}

/** A game's own rule for Check. Missing files need none: a format's `references` give those. */
export type CheckRule = (context: CheckContext) => Promise<Problem[]>;
