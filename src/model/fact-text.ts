import { hexNumber } from '../bytes/arrays';
import type { Fact } from './archive';
import { formatCount, formatSize, plural } from './wording';

export function factText(fact: Fact): string {
  if ('text' in fact) return fact.text;
  const { number } = fact;
  switch (fact.unit) {
    case 'bytes':
      return number < 1000 ? plural(number, 'byte') : `${formatSize(number)} (${plural(number, 'byte')})`;
    case 'offset':
      return `${hexNumber(number, 8)} (${formatCount(number)})`;
    case 'count':
      return formatCount(number);
    case 'unix-ms':
      return new Date(number).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
  }
}
