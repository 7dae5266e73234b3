import type { Bytes } from '../../../bytes/arrays';
import { invalid } from '../../../bytes/errors';
import type { AssetFormat } from '../../../model/asset';
import { parseDecimal } from '../../../model/decimal';
import type { CellTexts } from '../../../model/shapes/table';
import { loadStringEncoder } from '../../tables/common/edits';
import { type MapObject, NO_ID, objectIdOf, type Value, ValueType, writeObjects } from './file';
import { type FieldColumn, readObjectTable, valueKeyOf } from './table';

const [ID, BASE, FIRST_FIELD] = [0, 1, 2];

function parseId(typed: string | undefined, what: string): string {
  const id = typed?.trim() ?? '';
  if (!/^[ -~]{4}$/.test(id)) throw invalid(`${what} has four characters, such as h000, and "${id}" is not one`);
  return id;
}

function parseContent({ type }: Value, name: string, text: string, encode: (text: string) => Bytes): number | Bytes {
  if (type === ValueType.text) return encode(text);
  const number = parseDecimal(text.trim()) ?? Number.NaN;
  if (type === ValueType.integer ? number === (number | 0) : Number.isFinite(Math.fround(number))) return number;
  throw invalid(`${name} takes ${type === ValueType.integer ? 'a whole number' : 'a number'}, not "${text}"`);
}

/** Puts a value in the place of those of its field and level, or takes them out. */
function setValue({ sets }: MapObject, key: string, value: Value | undefined): void {
  if (sets.length === 0) sets.push({ flags: 0, values: [] });
  const isNew = !sets.some(({ values }) => values.some((old) => valueKeyOf(old) === key));
  for (const set of sets) set.values = set.values.flatMap((old) => (valueKeyOf(old) === key ? (value ?? []) : old));
  if (isNew && value) sets[0].values.push(value);
}

/** A typed text is stored in the object itself, so the `.wts` entry, which others may use, stays as it is. */
export const editObjects: Required<AssetFormat>['editTable'] = async (bytes, context, { changed, removed, added }) => {
  const { file, columns, skin } = await readObjectTable(bytes, context);
  const encode = await loadStringEncoder(context);
  const skinValueOf = ({ values }: FieldColumn, row: number): Value | undefined =>
    [values.get(row)].find((value) => value && skin.values.has(value));

  function edit(object: MapObject, row: number, texts: CellTexts): MapObject {
    for (const [index, text] of texts) {
      if (index === ID) object.id = parseId(text, 'an id');
      else if (index === BASE) object.base = parseId(text, 'the id of a base object');
      else {
        const { name, example, values } = columns[index - FIRST_FIELD];
        const like = values.get(row) ?? { ...example, ending: 0 };
        const content = text === '' ? undefined : parseContent(like, name, text, encode);
        setValue(object, valueKeyOf(like), content === undefined ? undefined : { ...like, content });
      }
    }
    return object;
  }

  // A copy has no twin in the skin file, so it holds the values from there itself.
  const copies = added.map(({ copyOf = -1, texts }) => {
    const original = file.objects[copyOf];
    const object: MapObject = original
      ? {
          ...original,
          isNew: true,
          id: objectIdOf(original),
          sets: original.sets.map((set) => ({ ...set, values: [...set.values] })),
        }
      : {
          isNew: true,
          id: parseId(texts.get(ID), "a new object's id"),
          base: parseId(texts.get(BASE), 'the id of its base object'),
          sets: [{ flags: 0, values: [] }],
        };
    for (const value of columns.flatMap((column) => skinValueOf(column, copyOf) ?? []))
      setValue(object, valueKeyOf(value), value);
    return edit(object, copyOf, texts);
  });
  for (const [row, texts] of changed) {
    const object = file.objects[row];
    const hasSkin = columns.some((column) => skinValueOf(column, row));
    for (const index of texts.keys()) {
      const column = columns[index - FIRST_FIELD];
      if (column && skinValueOf(column, row))
        throw invalid(`${column.name} of ${objectIdOf(object)} is stored in ${skin.name}. Edit it there`);
      if (!column && object.id === NO_ID)
        throw invalid(`${object.base} is one of the game's objects, so its id stays. Duplicate the row for a new one`);
      if (index === ID && hasSkin)
        throw invalid(`${object.id} also has values in ${skin.name}. Duplicate the row, and give the copy the new id`);
    }
    edit(object, row, texts);
  }
  return writeObjects({ ...file, objects: [...file.objects.filter((_, row) => !removed.has(row)), ...copies] });
};
