import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit, MiB } from '../../../bytes/limits';
import { extensionOf } from '../../../model/paths';
import { readId } from '../common/warcraft';

/** Types 1 and 2 are both floats. */
export const ValueType = { integer: 0, text: 3 } as const;
/** The own id of an object that changes one of the game's. */
export const NO_ID = '\0\0\0\0';
const MAX_FILE_SIZE = 32 * MiB;
const WITH_LEVELS = ['w3a', 'w3q', 'w3d'];

export interface Value {
  field: string;
  type: number;
  /** 0 for a field without levels. */
  level: number;
  /** From 1 for the fields that only one kind of ability has. */
  dataColumn: number;
  content: number | Bytes;
  /** Zeros, an id or junk, which the game ignores. */
  ending: number;
}

export interface MapObject {
  /** Whether it is in the table of new objects. */
  isNew: boolean;
  base: string;
  id: string;
  /** Version 3 has room for several sets of values, though editors write one. */
  sets: { flags: number; values: Value[] }[];
}

export interface ObjectFile {
  version: number;
  hasLevels: boolean;
  objects: MapObject[];
  /** What follows the two tables. */
  rest: Bytes;
}

export const objectIdOf = ({ id, base }: MapObject): string => (id === NO_ID ? base : id);
export const valuesOf = ({ sets }: MapObject): Value[] => sets.flatMap(({ values }) => values);

/** The file does not say whether it has levels. Where its name does not either, the reading that uses every byte counts. */
export function readObjects(bytes: Bytes, path: string): ObjectFile {
  checkLimit('the size of object data', bytes.length, MAX_FILE_SIZE);
  const extension = extensionOf(path);
  if (extension.startsWith('w3')) return readAs(bytes, WITH_LEVELS.includes(extension));
  try {
    const file = readAs(bytes, false);
    if (file.rest.length === 0) return file;
  } catch {
    // If the other reading fails too, its error is the one reported.
  }
  return readAs(bytes, true);
}

function readAs(bytes: Bytes, hasLevels: boolean): ObjectFile {
  const cursor = new Cursor(bytes, 'the object data');
  const version = cursor.u32();
  if (version < 1 || version > 3)
    throw unsupported(`the object data has version ${version}, where 1 to 3 was expected`);
  const readList = <Item>(items: string, leastSize: number, read: () => Item): Item[] => {
    const count = cursor.u32();
    cursor.expectRoomFor(count, leastSize, items);
    return Array.from({ length: count }, read);
  };
  const readValue = (): Value => {
    const [field, type] = [readId(cursor), cursor.u32()];
    if (type > ValueType.text) throw damaged(`the value at offset ${cursor.position - 8} has the unknown type ${type}`);
    const [level, dataColumn] = hasLevels ? [cursor.u32(), cursor.u32()] : [0, 0];
    const content =
      type === ValueType.text ? cursor.terminated() : type === ValueType.integer ? cursor.i32() : cursor.f32();
    return { field, type, level, dataColumn, content, ending: cursor.u32() };
  };
  const readSet = (): MapObject['sets'][number] => ({
    flags: version === 3 ? cursor.u32() : 0,
    values: readList('values', 13, readValue),
  });
  const objects = [false, true].flatMap((isNew) =>
    readList('objects', 12, () => ({
      isNew,
      base: readId(cursor),
      id: readId(cursor),
      sets: version === 3 ? readList('sets of values', 8, readSet) : [readSet()],
    })),
  );
  return { version, hasLevels, objects, rest: cursor.remaining > 0 ? cursor.bytes(cursor.remaining) : NO_BYTES };
}

export function writeObjects({ version, hasLevels, objects, rest }: ObjectFile): Bytes {
  const file = new ByteBuilder().u32(version);
  const writeId = (id: string): ByteBuilder => file.bytes(Array.from(id, (character) => character.charCodeAt(0)));
  const writeValue = ({ field, type, level, dataColumn, content, ending }: Value): void => {
    writeId(field).u32(type);
    if (hasLevels) file.u32(level).u32(dataColumn);
    if (typeof content !== 'number') file.bytes(content).u8(0);
    else if (type === ValueType.integer) file.u32(content);
    else file.f32(content);
    file.u32(ending);
  };
  for (const table of [false, true].map((isNew) => objects.filter((object) => object.isNew === isNew))) {
    file.u32(table.length);
    for (const { base, id, sets } of table) {
      writeId(base + id);
      if (version === 3) file.u32(sets.length);
      for (const { flags, values } of sets) {
        if (version === 3) file.u32(flags);
        file.u32(values.length);
        values.forEach(writeValue);
      }
    }
  }
  return file.bytes(rest).finish();
}
