import { compareNaturally } from '../../model/natural-order';
import { withoutExtension } from '../../model/paths';
import { type Numbered, nameOf } from './order-files';

/** Patches of one series can be put in order by their keys. Between series there is no rule. */
interface SortKey {
  series: string;
  key: string;
}

/** The ways to read a date, tried in this order. The first that suits the most names is taken for all. */
const DATE_PATTERNS = [
  ['year', 'month', 'day'],
  ['day', 'month', 'year'],
  ['month', 'day', 'year'],
].map((parts) => {
  const digits: Record<string, string> = { year: '20\\d\\d', month: '0[1-9]|1[0-2]', day: '0[1-9]|[12]\\d|3[01]' };
  return new RegExp(`(?<!\\d)${parts.map((part) => `(?<${part}>${digits[part]})`).join('[-_. ]?')}`);
});

/** Sorts patches by the patcher's list, or else by the date or the number in their names. The rest keep their places. */
export function inPatchOrder<Patch extends { path: string }>(
  patches: readonly Patch[],
  list: readonly Numbered[],
): Patch[] {
  const names = patches.map(({ path }) => nameOf(path));
  const listed = new Map(list.map(({ name, number }) => [nameOf(name), number]));
  const suited = DATE_PATTERNS.map((pattern) => names.filter((name) => pattern.test(name)).length);
  const datePattern = DATE_PATTERNS[suited.indexOf(Math.max(...suited))];
  const keys = names.map((name) => sortKeyOf(name, listed.get(name), datePattern));

  const sorted = [...patches];
  for (const series of new Set(keys.map(({ series }) => series))) {
    const places = [...keys.keys()].filter((place) => keys[place].series === series);
    const inOrder = places.toSorted((a, b) => compareNaturally(keys[a].key, keys[b].key));
    for (const [index, place] of places.entries()) sorted[place] = patches[inOrder[index]];
  }
  return sorted;
}

function sortKeyOf(name: string, listedAs: number | undefined, datePattern: RegExp): SortKey {
  if (listedAs !== undefined) return { series: '/listed', key: `${listedAs}` };
  const stem = withoutExtension(name);
  const date = datePattern.exec(stem);
  if (date?.groups) {
    const { year, month, day } = date.groups;
    return { series: '/dated', key: `${year}-${month}-${day} ${stem.slice(date.index + date[0].length)}` };
  }
  // The series is what stands before the first number, so patch.thor comes before patch2.thor.
  return { series: stem.replace(/[-_ ]*\d.*/, ''), key: stem.replace(/^\D+/, '') };
}
