import type { Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import { foldKey } from '../../model/records';
import type { Word } from '../query/word-at';
import { Recent } from '../recent';
import { countValues, type ValueCount } from './distribution';
import { columnsOf } from './selection';
import type { Sheet } from './sheet';

const MAX_SUGGESTIONS = 50;

const recentValues = new WeakMap<Sheet, Recent<ValueCount[]>>();

/** The keys, or the values of a key, that fit a word, each with the number of rows that have it. */
export async function suggestionsFor(
  sheet: Sheet,
  { key, text }: Pick<Word, 'key' | 'text'>,
  job: Job,
): Promise<ValueCount[]> {
  const columns = await columnsOf(sheet, job);
  if (key === undefined)
    return fitting(
      columns.map(({ name, filled }) => [name, filled]),
      text,
    );
  const recent = recentValues.get(sheet) ?? new Recent(2);
  recentValues.set(sheet, recent);
  return fitting(await recent.get(foldKey(key), async () => countValues(sheet, sheet.rows, key)), text);
}

/** Those that start with what was typed come before those that only contain it. */
function fitting(candidates: readonly ValueCount[], typed: string): ValueCount[] {
  const wanted = foldPath(typed);
  const [starting, containing]: ValueCount[][] = [[], []];
  for (const candidate of candidates) {
    const at = foldPath(`${candidate[0]}`).indexOf(wanted);
    if (at >= 0) (at === 0 ? starting : containing).push(candidate);
    if (starting.length === MAX_SUGGESTIONS) break;
  }
  return starting.concat(containing).slice(0, MAX_SUGGESTIONS);
}
