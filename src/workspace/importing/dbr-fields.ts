import { invalid } from '../../bytes/errors';
import { parseField, valuesText } from '../../model/field-text';
import { foldPath } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import type { Field, FieldType } from '../../model/records';

export const TEMPLATE_KEY = 'templateName';

/** What the text of a field does not tell. `isList` matters for strings, since a single one may hold a `;`. */
export interface FieldKind {
  type: FieldType;
  isList: boolean;
}

/** `isScalar` is set where a template says so. That no record has a list yet proves nothing. */
export type KeyedKind = FieldKind & { key: string; isScalar?: boolean };

/** Whether a `.dbr` line could start with it. */
export const isKey = (text: string): boolean => /^[^\s,;]+$/.test(text);

export function checkKey(key: string): void {
  if (!isKey(key)) throw invalid(`"${key}" cannot be a key: it is empty, or has a space, comma or semicolon`);
}

export const kindOf = ({ type, values }: Field): FieldKind => ({ type, isList: values.length > 1 });

/** Reads a field as the games' compiler would. What reads the same as in `previous` stays exactly as it was. */
export function readField(key: string, kind: FieldKind, text: string, rules: RecordRules, previous?: Field): Field {
  if (kind.type !== 'string' || (previous && text === valuesText(previous))) {
    return parseField(key, kind.type, text, previous);
  }
  const items = parseField(key, 'string', text).values.map((item) => `${item}`.trim());
  const isList = kind.isList || items.every((item) => rules.parseLink(item));
  const values = (isList ? items : [text]).map((value, index) => {
    if (!rules.parseLink(value)) return value;
    const old = `${previous?.values[index]}`;
    return foldPath(old) === foldPath(value) ? old : rules.spell(value);
  });
  return { key, type: 'string', values };
}

const comesBefore = (key: string, other: string): boolean =>
  other !== TEMPLATE_KEY && (key === TEMPLATE_KEY || key < other);

/** Puts new fields where the compiler would: the template first, then by key. The others keep their order. */
export function withAdded<Keyed extends { key: string }>(fields: readonly Keyed[], added: readonly Keyed[]): Keyed[] {
  const pending = added.toSorted((a, b) => (comesBefore(a.key, b.key) ? 1 : -1));
  const merged: Keyed[] = [];
  for (const field of fields) {
    while (pending.length > 0 && comesBefore(pending[pending.length - 1].key, field.key))
      merged.push(...pending.splice(-1));
    merged.push(field);
  }
  return merged.concat(pending.reverse());
}
