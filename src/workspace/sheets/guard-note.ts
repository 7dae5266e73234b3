import { plural } from '../../model/wording';

/** What to tell the user of the cells that `formatRows` has guarded. It stands apart so that the page need not load that. */
export const guardNote = (count: number): string =>
  `an apostrophe was put before ${plural(count, 'cell')} that a spreadsheet would run as a formula`;
