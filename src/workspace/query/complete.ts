import type { Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import { Recent } from '../recent';
import { countValues, type ValueCount } from '../tables/distribution';
import { columnsOf } from '../tables/selection';
import type { Sheet } from '../tables/sheet';
import { foldKey } from './keys';
import type { Span } from './query';
import { quoteIfNeeded, tokenize } from './tokens';

const MAX_SUGGESTIONS = 50;

export interface Suggestion {
  label: string;
  /** What replaces the span. */
  text: string;
  /** How many rows have it. */
  rowCount: number;
}

export interface Completion extends Span {
  suggestions: Suggestion[];
}

const recentValues = new WeakMap<Sheet, Recent<ValueCount[]>>();

/** The keys, or after `key:` its values, that fit the word at the caret. */
export async function complete(sheet: Sheet, typed: string, caret: number, job: Job): Promise<Completion> {
  const tokens = tokenize(typed);
  const last = tokens.findLastIndex(({ start }) => start < caret);
  const touched = tokens[last]?.end >= caret ? tokens[last] : undefined;
  const isWord = touched?.kind === 'value' || touched?.kind === 'key';
  const { start, end, text } = isWord ? touched : { start: caret, end: caret, text: '' };
  const before = isWord ? last - 1 : last;
  const isValue = tokens[before]?.kind === 'comparison';
  if (isValue ? /[<>]/.test(tokens[before].text) : text === '') return { start, end, suggestions: [] };

  const columns = await columnsOf(sheet, job);
  if (!isValue) {
    const keys = columns.map(({ name, filled }): ValueCount => [name, filled]);
    return { start, end, suggestions: suggest(keys, text, touched?.kind === 'key' ? '' : ':') };
  }
  const key = foldKey(tokens[before - 1]?.text ?? '');
  const recent = recentValues.get(sheet) ?? new Recent(2);
  recentValues.set(sheet, recent);
  const values = await recent.get(key, async () => countValues(sheet, sheet.rows, key));
  return { start, end, suggestions: suggest(values, text, '') };
}

/** Those that start with what was typed come before those that only contain it. */
function suggest(candidates: readonly ValueCount[], typed: string, suffix: string): Suggestion[] {
  const wanted = foldPath(typed);
  const [starting, containing]: ValueCount[][] = [[], []];
  for (const candidate of candidates) {
    const at = foldPath(`${candidate[0]}`).indexOf(wanted);
    if (at >= 0) (at === 0 ? starting : containing).push(candidate);
    if (starting.length === MAX_SUGGESTIONS) break;
  }
  return starting
    .concat(containing)
    .slice(0, MAX_SUGGESTIONS)
    .map(([value, rowCount]) => ({ label: `${value}`, text: quoteIfNeeded(`${value}`) + suffix, rowCount }));
}
