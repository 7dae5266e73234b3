import type { Bytes } from '../../../bytes/arrays';
import { concerning } from '../../../bytes/errors';
import type { AssetContext, AssetDecoder } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import type { Cell, TableColumn } from '../../../model/shapes/table';
import { plural } from '../../../model/wording';
import { checkTableSize } from '../../common/tables';
import { stringDecoder } from '../../text/encoding';
import { orWarning } from '../common/other-files';
import { loadMapStrings } from '../common/warcraft';
import { loadFields, rankOf } from './fields';
import { type ObjectFile, objectIdOf, readObjects, type Value, ValueType, valuesOf } from './file';

/** One field at one level. */
export interface FieldColumn {
  name: string;
  role?: string;
  /** One of its values, whose type a new value gets. */
  example: Value;
  /** By row. */
  values: Map<number, Value>;
}

export interface ObjectTable {
  file: ObjectFile;
  /** They follow the columns `id` and `base`. */
  columns: FieldColumn[];
  /** Newer maps keep names and art in a twin file, such as `war3mapSkin.w3u`. */
  skin: { name: string; values: Set<Value> };
  warnings: string[];
}

export const valueKeyOf = ({ field, level }: Value): string => `${field}${level}`;

async function readSkin(name: string, context: AssetContext): Promise<ObjectFile | undefined> {
  try {
    const bytes = name !== baseName(context.path) && (await context.read({ path: name, role: 'skin' }));
    return bytes ? readObjects(bytes, name) : undefined;
  } catch (error) {
    throw concerning(name, error);
  }
}

export async function readObjectTable(bytes: Bytes, context: AssetContext): Promise<ObjectTable> {
  const file = readObjects(bytes, context.path);
  const warnings =
    file.rest.length > 0 ? [`${plural(file.rest.length, 'byte')} after the last object are ignored`] : [];
  const skinName = baseName(context.path).replace(/^war3(map|campaign)(?=\.)/i, '$&Skin');
  const twins = (await orWarning(readSkin(skinName, context), context, warnings))?.objects ?? [];
  const skinValues = new Map(twins.map((object) => [objectIdOf(object), valuesOf(object)]));

  const found = new Map<string, Pick<FieldColumn, 'example' | 'values'>>();
  file.objects.forEach((object, row) => {
    for (const value of [...valuesOf(object), ...(skinValues.get(objectIdOf(object)) ?? [])]) {
      const column = found.get(valueKeyOf(value));
      if (column) column.values.set(row, value);
      else found.set(valueKeyOf(value), { example: value, values: new Map([[row, value]]) });
    }
    checkTableSize(file.objects.length, found.size);
  });

  const factsOf = await loadFields(context, warnings);
  const taken = new Set(['id', 'base']);
  const columns = [...found.values()]
    .sort(({ example: a }, { example: b }) => {
      return (
        rankOf(a.field) - rankOf(b.field) || Number(a.field > b.field) - Number(a.field < b.field) || a.level - b.level
      );
    })
    .map((column): FieldColumn => {
      const { field, level, dataColumn } = column.example;
      const { name: label = dataNameOf(dataColumn), role } = factsOf(field);
      // Labels repeat, so all but the name keep the field's id, by which scripts and editors know them.
      let name = [label, label !== 'name' && field.replaceAll('\0', ''), level].filter(Boolean).join('_');
      // Ids differ by case alone, which the names of columns must not.
      while (name === '' || taken.has(name.toLowerCase())) name += '_';
      taken.add(name.toLowerCase());
      return { ...column, name, role };
    });
  return { file, columns, skin: { name: skinName, values: new Set([...skinValues.values()].flat()) }, warnings };
}

const dataNameOf = (dataColumn: number): string | undefined =>
  dataColumn >= 1 && dataColumn <= 26 ? `data${String.fromCharCode(64 + dataColumn)}` : undefined;

function typeOf(values: readonly Value[]): TableColumn['type'] {
  if (values.some(({ type }) => type === ValueType.text)) return 'text';
  return values.every(({ type }) => type === ValueType.integer) ? 'number' : 'float';
}

export const textsOf = (values: Iterable<Value>): Bytes[] =>
  [...values].flatMap(({ content }) => (typeof content === 'number' ? [] : [content]));

/** Only changes are stored, so an empty cell means "as in the base object". */
export const decodeObjects: AssetDecoder<'table'> = async (bytes, context) => {
  const { file, columns, warnings } = await readObjectTable(bytes, context);
  const texts = columns.flatMap(({ values }) => textsOf(values.values()));
  const { decode, encoding, warnings: losses } = stringDecoder(texts, context);
  const lookUp = await loadMapStrings(context, warnings);
  const rowCount = file.objects.length;
  const ids = file.objects.map(objectIdOf);
  const sorted = ids.toSorted();
  const repeated = sorted.find((id, index) => id === sorted[index + 1]);
  if (repeated) warnings.push(`several objects have the id ${repeated}. Each needs its own`);

  const fieldColumns = columns.map(({ name, role, values }): TableColumn => {
    const cells = new Array<Cell>(rowCount).fill(null);
    for (const [row, { content }] of values) {
      const cell = typeof content === 'number' ? content : lookUp(decode(content));
      cells[row] = role && typeof cell === 'string' && cell.includes(',') ? cell.split(',') : cell;
    }
    return { name, type: typeOf([...values.values()]), cells, ...(role && { link: { role, path: '*' } }) };
  });
  const idColumns: TableColumn[] = [
    { name: 'id', type: 'text', cells: ids },
    { name: 'base', type: 'text', cells: file.objects.map(({ base }) => base) },
  ];
  const shape = { rowCount, columns: [...idColumns, ...fieldColumns] };
  return { shape, settings: [encoding], warnings: [...warnings, ...losses] };
};
