import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { editableBytesOf } from '../../../assets/decompiling';
import { loadData } from '../../../assets/text/lua/data/load';
import { type LuaTable, type LuaValue, Unknown } from '../../../assets/text/lua/data/values';
import { isName, literalOf } from '../../../assets/text/lua/literals';
import { parseSource } from '../../../assets/text/lua/parse';
import type { Bytes } from '../../../bytes/arrays';
import { concerning, invalid } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { GameList, ListEntry, NewEntry, StackReader } from '../../../model/game-list';
import { baseName, extensionOf, SPELLINGS } from '../../../model/paths';
import { loadStrictEncoder } from '../../../model/strict-encoder';
import { CARD_TABLE, itemFiles } from './items';
import { readLuaTable, readTable, textsById } from './tables';

type NewFile = { path: string; bytes: Bytes };

const MAX_DEPTH = 20;
/** Older clients have each of these twice: with `id` in front for an identified item, and without. */
const TEXT_TABLES = ['num2itemdisplaynametable', 'num2itemresnametable', 'num2itemdesctable']
  .flatMap((name) => [`id${name}`, name])
  .concat('itemslotcounttable', 'cardprefixnametable')
  .map((name) => `data/${name}.txt`);

/** Strings here hold a byte in each character, so that the tables keep all their bytes whatever their code page. */
async function asBytes(text: string, codePage: string, path: string): Promise<string> {
  return latin1toString((await loadStrictEncoder(codePage, baseName(path)))(text));
}

export const copyItem: NonNullable<GameList['copy']> = async (stack, original, entry) => {
  if (/[#"\r\n]/.test(entry.name + entry.fileName)) throw invalid('a name cannot hold # or "');
  const has = (role: string): boolean => original.references.some((reference) => reference.role === role);
  const resource = await asBytes(entry.fileName, SPELLINGS.korean, 'a name of a file');
  const headgear = has('worn') ? await addHeadgear(stack, entry.id, resource) : undefined;
  const targets = itemFiles(entry.fileName, has('worn') ? `_${entry.fileName}` : '', has('card') ? entry.fileName : '');

  const files: NewFile[] = [...(headgear?.files ?? [])];
  // An item without a name for its files has none but those that come last in both lists.
  for (const [index, reference] of original.references.entries()) {
    const target = targets[targets.length - original.references.length + index];
    if (await stack.resolve({ ...target, from: '' })) throw invalid(`${target.path} exists already`);
    const bytes = await stack.read({ ...reference, from: '' });
    if (bytes) files.push({ path: target.path, bytes });
  }
  for (const path of [...TEXT_TABLES, CARD_TABLE])
    files.push(...(await addTextRow(stack, path, original.id, entry, resource)));
  if (extensionOf(original.table) !== 'txt')
    files.push(await addItemInfo(stack, original, entry, resource, headgear?.view));
  return files;
};

/** A line is added in the file's own line ends. */
function withLines(text: string, lines: readonly string[]): Bytes {
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  return latin1fromString(text + (text.endsWith('\n') ? '' : end) + lines.map((line) => line + end).join('')) as Bytes;
}

async function addTextRow(
  stack: StackReader,
  path: string,
  like: number,
  entry: NewEntry,
  resource: string,
): Promise<NewFile[]> {
  const bytes = await stack.read(path);
  const text = bytes ? latin1toString(bytes) : '';
  let value = [...text.matchAll(new RegExp(`^[ \\t]*${like}#([^#]*)#`, 'gm'))].at(-1)?.[1];
  if (value === undefined) return [];
  const table = await readTable(stack, path);
  const isIdentified = baseName(path).startsWith('id');
  if (path === CARD_TABLE || (isIdentified && path.includes('resname'))) value = resource;
  else if (isIdentified && path.includes('displayname')) {
    value = await asBytes(entry.name.replaceAll(' ', '_'), table?.encoding ?? SPELLINGS.korean, path);
  }
  return [{ path: table?.path ?? path, bytes: withLines(text, [`${entry.id}#${value}#`]) }];
}

/** The statements go to the end of the source. A client reads source under the name of a compiled file too. */
async function withStatements(stack: StackReader, path: string, statements: string[]): Promise<NewFile> {
  try {
    const bytes = withLines(latin1toString(await editableBytesOf((await stack.read(path)) as Bytes)), statements);
    parseSource(bytes);
    return { path, bytes };
  } catch (error) {
    throw concerning(baseName(path), error);
  }
}

function expressionOf(value: LuaValue, depth = 0): string {
  checkLimit('the nesting of an item', depth, MAX_DEPTH);
  if (value instanceof Unknown) return value.name;
  if (!(value instanceof Map)) return literalOf(value);
  const parts = Array.from(value, ([key, part], index) => {
    const text = expressionOf(part, depth + 1);
    return key === index + 1 ? text : `${isName(key) ? key : `[${expressionOf(key, depth + 1)}]`} = ${text}`;
  });
  return `{ ${parts.join(', ')} }`;
}

async function addItemInfo(
  stack: StackReader,
  { id, table: path }: ListEntry,
  entry: NewEntry,
  resource: string,
  view?: number,
): Promise<NewFile> {
  const { environment } = await loadData((await stack.read(path)) as Bytes, path, stack);
  const [global, table] =
    [...environment.globals].find(([, value]) => value instanceof Map && value.get(id) instanceof Map) ?? [];
  if (!(table instanceof Map)) throw invalid(`${baseName(path)} has no item ${id}`);
  const item: LuaTable = new Map(table.get(id) as LuaTable);
  const name = await asBytes(entry.name, (await readTable(stack, path))?.encoding ?? SPELLINGS.korean, path);
  for (const [field, value] of [
    ['DisplayName', name],
    ['ResourceName', resource],
  ]) {
    // An item that looks the same before it is identified goes on doing so.
    if (item.get(`unidentified${field}`) === item.get(`identified${field}`)) item.set(`unidentified${field}`, value);
    item.set(`identified${field}`, value);
  }
  if (view !== undefined) item.set('ClassNum', view);
  return withStatements(stack, path, [`${global}[${entry.id}] = ${expressionOf(item)}`]);
}

/** A headgear's sprites are found by a view id, so the copy gets the next free one. */
async function addHeadgear(
  stack: StackReader,
  id: number,
  resource: string,
): Promise<{ view: number; files: NewFile[] }> {
  const [ids, names] = [
    await readLuaTable(stack, 'datainfo/accessoryid'),
    await readLuaTable(stack, 'datainfo/accname'),
  ];
  if (!ids || !names) throw invalid('a new headgear needs accessoryid.lub and accname.lub');
  const taken = [...textsById(ids, 'value', 'key').keys(), ...textsById(names, 'key', 'value').keys()];
  const view = taken.reduce((highest, next) => Math.max(highest, next), 0) + 1;
  const constant = `ACCESSORY_IDs.ACCESSORY_ITEM_${id}`;
  return {
    view,
    files: [
      await withStatements(stack, ids.path, [`${constant} = ${view}`]),
      await withStatements(stack, names.path, [`AccNameTable[${constant}] = ${literalOf(`_${resource}`)}`]),
    ],
  };
}
