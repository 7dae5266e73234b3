import { type Field, floatText } from '../../model/records';
import { type Both, mapBoth } from './change';
import { pairBy } from './pairing';

/** A field that only one version has lacks the other side. */
export interface FieldChange extends Partial<Both<Field>> {
  key: string;
}

/** One value of a field, as text. `position` counts from 1, and is absent where neither version has an array. */
export interface ElementChange extends Partial<Both<string>> {
  position?: number;
}

const isSameField = ({ before, after }: Both<Field>): boolean =>
  before.type === after.type &&
  before.values.length === after.values.length &&
  before.values.every((value, index) => Object.is(value, after.values[index]));

/** In the order of their keys. */
export function compareFields(records: Both<readonly Field[]>): FieldChange[] {
  const { pairs, left } = pairBy(records, ({ key }) => key);
  return [
    ...pairs.filter((pair) => !isSameField(pair)).map((pair) => ({ key: pair.after.key, ...pair })),
    ...left.before.map((before) => ({ key: before.key, before })),
    ...left.after.map((after) => ({ key: after.key, after })),
  ].sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
}

const valueTexts = (field: Field): string[] =>
  field.type === 'float' ? field.values.map(floatText) : field.values.map(String);

/** The elements that differ, by position: that is what a skill level or a difficulty is. */
export function changedElements({ before, after }: FieldChange): ElementChange[] {
  const isRetyped = before && after && before.type !== after.type;
  const texts = mapBoth({ before, after }, (field) => {
    if (!field) return [];
    const values = field.values.length > 0 ? valueTexts(field) : ['(no values)'];
    return isRetyped ? values.map((text) => `${text} (${field.type})`) : values;
  });
  const length = Math.max(texts.before.length, texts.after.length);
  return Array.from({ length }, (_, index) => ({
    position: length > 1 ? index + 1 : undefined,
    before: texts.before.at(index),
    after: texts.after.at(index),
  })).filter((element) => element.before !== element.after);
}
