import type { Reference } from '../../../model/asset';
import type { ListEntry, StackReader } from '../../../model/game-list';
import { INTERFACE, idOf, itemInfoPaths, readLuaTable, readTable, textOf, textsById } from './tables';

export const CARD_TABLE = 'data/num2cardillustnametable.txt';

/**
 * An item's `ClassNum` counts among weapons, shields, garments or headgears, and nothing tells which. Only headgears
 * have numbers above this. Below it, the headgear is taken only if its sprite is named as the item's files are.
 */
const LAST_SHARED_VIEW = 300;

export const spriteFiles = (stem: string, role: string): Reference[] =>
  ['spr', 'act'].map((extension) => ({ path: `${stem}.${extension}`, role }));

/** `worn` is a headgear's name in `AccNameTable`, and `card` that of a card's picture. */
export const itemFiles = (resource: string, worn?: string, card?: string): Reference[] => [
  ...(resource
    ? [
        { path: `${INTERFACE}item/${resource}.bmp`, role: 'icon' },
        { path: `${INTERFACE}collection/${resource}.bmp`, role: 'collection' },
        ...spriteFiles(`data/sprite/아이템/${resource}`, 'dropped'),
      ]
    : []),
  ...(worn ? ['남', '여'].flatMap((sex) => spriteFiles(`data/sprite/악세사리/${sex}/${sex}${worn}`, 'worn')) : []),
  ...(card ? [{ path: `${INTERFACE}cardbmp/${card}.bmp`, role: 'card' }] : []),
];

/** From `itemInfo`, and from the text tables that older clients have in its place. */
export async function readItems(stack: StackReader): Promise<ListEntry[]> {
  const cards = textsById(await readTable(stack, CARD_TABLE), 'id', 'resource');
  const items = new Map<number, ListEntry>();

  const resources = await readTable(stack, 'data/idnum2itemresnametable.txt');
  const names = textsById(await readTable(stack, 'data/idnum2itemdisplaynametable.txt'), 'id', 'name');
  for (const [id, resource] of textsById(resources, 'id', 'resource')) {
    const name = names.get(id)?.replaceAll('_', ' ') ?? resource;
    items.set(id, {
      id,
      name,
      table: resources?.path ?? '',
      references: itemFiles(resource, undefined, cards.get(id)),
    });
  }

  const headgears = textsById(await readLuaTable(stack, 'datainfo/accname'), 'key', 'value');
  for (const table of await itemInfoPaths(stack)) {
    for (const row of (await readTable(stack, table))?.rows ?? []) {
      const id = idOf(row('key'));
      if (id === undefined || row('identifiedResourceName') === null) continue;
      const [resource, view = 0] = [textOf(row('identifiedResourceName')), idOf(row('ClassNum'))];
      const sprite = headgears.get(view);
      const isWorn = view > LAST_SHARED_VIEW || sprite?.toLowerCase() === `_${resource.toLowerCase()}`;
      const references = itemFiles(resource, isWorn ? sprite : undefined, cards.get(id));
      items.set(id, { id, name: textOf(row('identifiedDisplayName')), table, references });
    }
  }
  return [...items.values()].sort((a, b) => a.id - b.id);
}
