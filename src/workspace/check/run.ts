import type { Problem } from '../../model/check';
import type { Game } from '../../model/game';
import type { Job } from '../../model/job';
import type { Workers } from '../links/asset-links';
import type { Tags } from '../links/tags';
import type { Catalog } from '../stack/catalog';

/** A problem without its place. */
export type Fault = Omit<Problem, 'path' | 'field'>;

/** One pass of the rules over a catalog. */
export interface CheckRun {
  catalog: Catalog;
  game: Game;
  /** Present for a game with a database. */
  tags?: Tags;
  /** The files to check. */
  files: readonly number[];
  /** The files whose links and tags are checked, and which the game's rules get. These can break through a change to another file. */
  users: readonly number[];
  workers: Workers;
  job: Job;
  report(file: number, fault: Fault, field?: string): void;
  /** Tells what could not be checked. */
  note(text: string): void;
}
