import { type Field, floatText } from '../../model/records';

export function valueTexts({ type, values }: Field): string[] {
  if (type === 'float') return values.map(floatText);
  return values.map((value) => (type === 'bool' && (value === 0 || value === 1) ? `${value === 1}` : `${value}`));
}

/** Zero, false or empty throughout: what a template leaves unset. */
export const isZero = ({ values }: Field): boolean => values.every((value) => value === 0 || value === '');

/** Whether each word stands in the field's key or in what it shows. `words` are in lower case. */
export function matchesWords(field: Field, words: readonly string[], meaningOf: (value: string) => string): boolean {
  const meanings = field.type === 'string' ? field.values.map(meaningOf) : [];
  const shown = [field.key, ...valueTexts(field), ...meanings].join('\n').toLowerCase();
  return words.every((word) => shown.includes(word));
}
