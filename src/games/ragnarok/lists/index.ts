// Ragnarok keeps its items, monsters and skills in Lua and text tables, and finds their files by the names in those.

import type { Reference } from '../../../model/asset';
import type { GameList, ListEntry, StackReader } from '../../../model/game-list';
import { extensionOf } from '../../../model/paths';
import { readItems, spriteFiles } from './items';
import { INTERFACE, idOf, readLuaTable, textOf, textsById } from './tables';

const [MONSTERS, NPCS, HOMUNCULI, PEOPLE] = ['몬스터', 'npc', 'homun', '인간족/몸통'];

function usualFolderOf(id: number): string {
  if ((id > 1000 && id < 4000) || id >= 20_000) return MONSTERS;
  return id > 6000 && id <= 10_000 ? HOMUNCULI : NPCS;
}

/** The client tries the folder of the id's range first, and then the others. */
function figureFiles(id: number, sprite: string): Reference[] {
  if (extensionOf(sprite) === 'gr2') return [{ path: `data/model/3dmob/${sprite}`, role: 'figure' }];
  const folders = [...new Set([usualFolderOf(id), MONSTERS, NPCS, HOMUNCULI, PEOPLE])];
  const [usual, ...others] = folders.map((folder) => spriteFiles(`data/sprite/${folder}/${sprite}`, 'figure'));
  return usual.map((file, index) => ({ ...file, fallbacks: others.map((files) => files[index].path) }));
}

/** The names that players see come from the server, so an entry has that of its `JT_` constant. */
async function readMonsters(stack: StackReader): Promise<ListEntry[]> {
  const sprites = await readLuaTable(stack, 'datainfo/jobname');
  const constants = textsById(await readLuaTable(stack, 'datainfo/npcidentity'), 'value', 'key');
  return Array.from(textsById(sprites, 'key', 'value'), ([id, sprite]) => ({
    id,
    name: constants.get(id)?.replace(/^JT_/, '') ?? sprite,
    table: sprites?.path ?? '',
    references: sprite ? figureFiles(id, sprite) : [],
  })).sort((a, b) => a.id - b.id);
}

async function readSkills(stack: StackReader): Promise<ListEntry[]> {
  const table = await readLuaTable(stack, 'skillinfoz/skillinfolist');
  const skills = table?.rows.flatMap((row): ListEntry[] => {
    const [id, code] = [idOf(row('key')), textOf(row('value'))];
    // Many skills belong to monsters, and have no icon.
    const icon = { path: `${INTERFACE}item/${code}.bmp`, role: 'icon', optional: true };
    return id === undefined
      ? []
      : [{ id, name: textOf(row('SkillName')) || code, table: table.path, references: [icon] }];
  });
  return skills?.sort((a, b) => a.id - b.id) ?? [];
}

export const items: GameList = {
  id: 'items',
  label: 'Items',
  noun: 'item',
  source: 'System/itemInfo.lub',
  read: readItems,
  copy: async (...given) => (await import('./new-item')).copyItem(...given),
};

export const monsters: GameList = {
  id: 'monsters',
  label: 'Monsters and NPCs',
  noun: 'figure',
  source: 'datainfo/jobname.lub',
  read: readMonsters,
};

const skills: GameList = {
  id: 'skills',
  label: 'Skills',
  noun: 'skill',
  source: 'skillinfoz/skillinfolist.lub',
  read: readSkills,
};

export const LISTS: readonly GameList[] = [items, monsters, skills];
