import { distance } from 'fastest-levenshtein';
import { foldKey } from '../../model/records';
import { QueryError, type Term } from './query';
import { quoteIfNeeded } from './tokens';

/** The key that was most likely meant: one a few slips away, or else the shortest that contains what was typed. */
export function nearestKey(typed: string, keys: readonly string[]): string | undefined {
  const wanted = foldKey(typed);
  const slipsAllowed = Math.ceil(wanted.length / 3);
  let [nearest, least]: [string | undefined, number] = [undefined, Infinity];
  for (const key of keys) {
    const slips = distance(wanted, foldKey(key));
    if (slips < least && (slips <= slipsAllowed || foldKey(key).includes(wanted))) [nearest, least] = [key, slips];
  }
  return nearest;
}

export function describeUnknownKey(key: string, nearest: string | undefined): string {
  return `no row has the key "${key}"${nearest === undefined ? '' : `. Did you mean "${nearest}"?`}`;
}

export function unknownKeyError({ key = '', keySpan: { start, end } }: Term, keys: readonly string[]): QueryError {
  const nearest = nearestKey(key, keys);
  const replacement = nearest === undefined ? undefined : quoteIfNeeded(nearest);
  return new QueryError({ start, end, message: describeUnknownKey(key, nearest), replacement });
}
