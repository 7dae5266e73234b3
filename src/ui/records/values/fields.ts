import { plainText } from '../../../model/record-rules';
import { type Field, floatText } from '../../../model/records';
import type { Meaning } from '../../../workspace/links/meaning';
import { boolText } from '../../../workspace/sheets/sheet';

/** By string value. */
export type Meanings = ReadonlyMap<string, Meaning | undefined>;

export function valueTexts({ type, values }: Field): string[] {
  if (type === 'float') return values.map(floatText);
  return values.map((value) => (type === 'bool' ? boolText(value) : `${value}`));
}

/** Zero, false or empty throughout: what a template leaves unset. */
export const isZero = ({ values }: Field): boolean => values.every((value) => value === 0 || value === '');

function wordingOf(meaning?: Meaning): string | undefined {
  if (meaning?.kind === 'text') return plainText(meaning.spans);
  return meaning?.kind === 'link' ? meaning.label : undefined;
}

/** Whether each word stands in the field's key or in what it shows. `words` are in lower case. */
export function matchesWords(field: Field, words: readonly string[], meanings: Meanings): boolean {
  const meant = field.type === 'string' ? field.values.map((value) => wordingOf(meanings.get(value))) : [];
  const shown = [field.key, ...valueTexts(field), ...meant].join('\n').toLowerCase();
  return words.every((word) => shown.includes(word));
}
