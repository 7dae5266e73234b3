import { checkLimit, MiB } from '../../../../bytes/limits';
import type { AssetDecoder } from '../../../../model/asset';
import type { Cell, TableColumn } from '../../../../model/shapes/table';
import { plural } from '../../../../model/wording';
import { choose } from '../../../common/settings';
import { checkTableSize } from '../../../common/tables';
import { isName, literalOf } from '../literals';
import { loadData } from './load';
import { decodeFileName, textDecoding } from './strings';
import { type LuaTable, type LuaValue, Unknown } from './values';

/** No global can have this name. */
const ALL_GLOBALS = '*';
/** With more names than this, they are data and not fields. */
const MAX_FIELDS = 200;
/** A table may hold one long string, or another table, any number of times. */
const MAX_CHARACTERS = 128 * MiB;
const MAX_DEPTH = 200;
const NAMES_A_FILE = /ResourceName$/i;

/** One global table, with a row for each key, and a column for each field of the values. */
export const decodeLuaTable: AssetDecoder<'table'> = async (bytes, context) => {
  const { environment, warnings } = await loadData(bytes, context.path, context);
  const globals: LuaTable = new Map([...environment.assigned].map((name) => [name, environment.globals.get(name)]));
  const tables = [...globals].filter((entry): entry is [string, LuaTable] => entry[1] instanceof Map);
  const choices = Object.fromEntries([
    ...tables.map(([name, { size }]) => [name, `${name} (${plural(size, 'row')})`]),
    [ALL_GLOBALS, 'All globals'],
  ]);
  const [largest] = tables.toSorted(([, a], [, b]) => b.size - a.size);
  const setting = choose(context, 'table', 'Table', choices, largest?.[0] ?? ALL_GLOBALS);
  const table = setting.value === ALL_GLOBALS ? globals : (globals.get(setting.value) as LuaTable);

  const columns = columnsOf(table, table !== globals);
  const texts = columns.filter(({ name }) => !NAMES_A_FILE.test(name)).flatMap(({ cells }) => cells.flat());
  const text = textDecoding(
    texts.filter((cell) => typeof cell === 'string'),
    context,
  );
  const taken = new Set<string>();
  const decoded = columns.map(({ name: own, cells }): TableColumn => {
    let name = own;
    while (taken.has(name.toLowerCase())) name += '_';
    taken.add(name.toLowerCase());
    const decode = NAMES_A_FILE.test(name) ? decodeFileName : text.decode;
    const isNumeric = cells.every(
      (cell) => cell === null || typeof (Array.isArray(cell) ? cell[0] : cell) === 'number',
    );
    return { name, type: isNumeric ? 'number' : 'text', cells: cells.map((cell) => decodeCell(cell, decode)) };
  });
  return {
    shape: { rowCount: table.size, columns: decoded },
    settings: [setting, text.encoding],
    warnings: [...warnings, ...text.warnings],
  };
};

function decodeCell(cell: Cell, decode: (string: string) => string): Cell {
  if (typeof cell === 'string') return decode(cell);
  return Array.isArray(cell) && typeof cell[0] === 'string' ? cell.map(decode) : cell;
}

/** Strings are still bytes. What is left of a value after its fields goes into the column `value`. */
function columnsOf(table: LuaTable, splitsFields: boolean): { name: string; cells: Cell[] }[] {
  const values = [...table.values()];
  const names = new Set<LuaValue>();
  for (const value of new Set(splitsFields ? values : []))
    if (value instanceof Map) for (const key of value.keys()) if (!names.has(key) && isName(key)) names.add(key);
  const fields = names.size > MAX_FIELDS ? [] : ([...names] as string[]);
  checkTableSize(table.size, fields.length + 2);

  const cellOf = cellWriter();
  const restOf = (value: LuaValue): LuaValue => {
    if (!(value instanceof Map) || fields.length === 0) return value;
    const rest: LuaTable = new Map();
    for (const [key, inner] of value) if (!names.has(key)) rest.set(key, inner);
    return rest;
  };
  const rest = values.map((value) => cellOf(restOf(value)));
  return [
    { name: 'key', cells: Array.from(table.keys(), cellOf) },
    ...(fields.length === 0 || rest.some((cell) => cell !== null) ? [{ name: 'value', cells: rest }] : []),
    ...fields.map((name) => ({
      name,
      cells: values.map((value) => (value instanceof Map ? cellOf(value.get(name)) : null)),
    })),
  ];
}

/** The values from key 1 on, if the table has no others. */
function itemsOf(table: LuaTable): LuaValue[] | undefined {
  const items: LuaValue[] = [];
  while (items.length < table.size) {
    const item = table.get(items.length + 1);
    if (item === undefined) return undefined;
    items.push(item);
  }
  return items;
}

/** A list of numbers or strings becomes a cell with several values, and any other table its source. */
function cellWriter(): (value: LuaValue) => Cell {
  let characters = 0;
  const counted = (text: string): string => {
    characters += text.length + 8;
    if (characters > MAX_CHARACTERS) checkLimit('the size of the Lua table as text', characters, MAX_CHARACTERS);
    return text;
  };
  const sourceOf = (value: LuaValue, outer: LuaValue[]): string => {
    if (!(value instanceof Map)) return counted(value instanceof Unknown ? value.name : literalOf(value));
    if (outer.includes(value)) return counted('{...}');
    checkLimit('the nesting of Lua tables', outer.length, MAX_DEPTH);
    const inner = (part: LuaValue): string => sourceOf(part, [...outer, value]);
    const parts =
      itemsOf(value)?.map(inner) ??
      Array.from(value, ([key, part]) => `${isName(key) ? key : `[${inner(key)}]`} = ${inner(part)}`);
    return counted(`{${parts.join(', ')}}`);
  };
  return (value) => {
    if (value === undefined || (value instanceof Map && value.size === 0)) return null;
    if (typeof value === 'number') return value;
    if (typeof value === 'string') return counted(value);
    const items = value instanceof Map && itemsOf(value);
    if (!items || items.some((item) => item instanceof Map)) return sourceOf(value, []);
    const texts = items.map((item) => (typeof item === 'string' ? counted(item) : sourceOf(item, [])));
    const cells = items.every((item) => typeof item === 'number') ? items : texts;
    return cells.length === 1 ? cells[0] : cells;
  };
}
