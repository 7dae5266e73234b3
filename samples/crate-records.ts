import type { Field } from '../src/model/records';
import { filled, GRADES, MONSTERS, SKILLS, THEMES, type Theme, WEAPONS, type Wording } from './crate-lore';
import type { NewRecord } from './write';

type Value = string | number | boolean | number[] | string[];
type Values = Record<string, Value>;

const FLOAT_KEY = /^(offensive|defensive|character|skill(Mana|Cooldown|Target))/;
const SKILL_LEVELS = 16;
const TIME = Date.UTC(2024, 9, 31);

/** Real records carry every field of their template, most of them zero. */
const UNUSED_STATS: Values = Object.fromEntries(
  THEMES.flatMap(({ damage }) => [`offensive${damage}Min`, `offensive${damage}Max`, `defensive${damage}`]).map(
    (key) => [key, 0],
  ),
);

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

function toField(key: string, value: Value): Field {
  const values = [value].flat();
  if (typeof values[0] === 'string') return { key, type: 'string', values: values.map(String) };
  const type = typeof value === 'boolean' ? 'bool' : FLOAT_KEY.test(key) ? 'float' : 'int';
  return { key, type, values: values.map(Number) };
}

/** A database and its texts, as they are being written. */
class Draft {
  readonly records: NewRecord[] = [];
  readonly tags = new Map<string, Wording>();

  /** Gives the record's path. */
  add(place: string, className: string, values: Values): string {
    const path = `records/${place}.dbr`;
    const sorted = Object.entries({ Class: className, ...values }).sort(([a], [b]) => (a < b ? -1 : 1));
    const template = toField('templateName', `database/templates/${className.toLowerCase()}.tpl`);
    this.records.push({ path, fields: [template, ...sorted.map(([key, value]) => toField(key, value))], time: TIME });
    return path;
  }

  /** Gives the tag's name. */
  tag(parts: (string | number)[], wording: Wording): string {
    const name = `tag${parts.map((part) => capitalised(`${part}`)).join('')}`;
    this.tags.set(name, wording);
    return name;
  }

  lootTable(name: string, loot: string[], more: Values = {}): string {
    const slots = loot.flatMap((path, slot) => [
      [`lootName${slot + 1}`, path],
      [`lootWeight${slot + 1}`, Math.round(1000 / (slot + 1) ** 2)],
    ]);
    const className = name.startsWith('mt_') ? 'LootMasterTable' : 'LootItemTable_DynWeight';
    return this.add(`items/loottables/${name}`, className, { ...Object.fromEntries(slots), ...more });
  }
}

export type Database = Pick<Draft, 'records' | 'tags'>;

const colouredName = ({ colour, name }: Theme): Wording => filled([`{^${colour}}*{^-}`, `{^${colour}}*{^-}`], name);

function addSkills(draft: Draft, theme: Theme): string[] {
  const byLevel = (at: (level: number) => number): number[] =>
    Array.from({ length: SKILL_LEVELS }, (_, index) => Math.round(at(index + 1) * 10) / 10);
  const description = draft.tag(
    ['skill', theme.id, 'text'],
    filled(['Calls the * down on all who stand near.', 'Entfesselt * gegen alle in der Nähe.'], colouredName(theme)),
  );
  return SKILLS.map(({ id, className, name }, rank) =>
    draft.add(`skills/${theme.id}/${id}`, className, {
      ...UNUSED_STATS,
      skillDisplayName: draft.tag(['skill', theme.id, id], filled(name, theme.name)),
      skillBaseDescription: description,
      skillUpBitmapName: `items/icons/skill_${theme.id}.tex`,
      skillMaxLevel: SKILL_LEVELS,
      skillManaCost: byLevel((level) => 10 + rank * 8 + level * 3),
      skillCooldownTime: byLevel((level) => 1 + (rank + 3) / Math.sqrt(level)),
      skillTargetRadius: byLevel((level) => 2 + rank + Math.floor(level / 4) / 2),
      [`offensive${theme.damage}Min`]: byLevel((level) => Math.round((8 + rank * 5) * level ** 1.4)),
    }),
  );
}

function addWeapon(draft: Draft, theme: Theme, kind: number, grade: number, changes: Values = {}): string {
  const { motif, name, weight } = WEAPONS[kind];
  const { classification, name: title } = GRADES[grade];
  const level = 3 + grade * 11 + ((theme.hue + kind * 7 + grade * 5) % 19);
  const damage = Math.round((8 + level * (1.2 + grade * 0.25)) * weight);
  const plainName = filled([`*${name[0]}`, `*${name[1]}`], theme.name);
  const story: Wording = [
    '"Pulled from the river at Saltmarsh, still warm."{^n}The * answers whoever holds it.',
    '„Bei Salzmarsch aus dem Fluss gezogen, noch warm.“{^n}* gehorcht dem, der die Waffe führt.',
  ];
  return draft.add(`items/weapons/${motif}s/${theme.id}_${motif}0${grade + 1}`, `WeaponMelee_${capitalised(motif)}`, {
    ...UNUSED_STATS,
    itemNameTag: draft.tag([motif, theme.id, grade + 1], filled(title, plainName)),
    itemClassification: classification,
    bitmap: `items/icons/${motif}_${theme.id}.tex`,
    levelRequirement: level,
    itemCost: level * level * (grade + 1),
    soulbound: classification === 'Legendary',
    characterBaseAttackSpeed: Math.round((1 - weight) * 40) / 100,
    offensivePhysicalMin: damage,
    offensivePhysicalMax: Math.round(damage * 1.45),
    [`offensive${theme.damage}Min`]: Math.round((grade * level) / 6),
    [`offensive${theme.damage}Max`]: Math.round((grade * level) / 4),
    ...(classification === 'Legendary' && {
      itemText: draft.tag([theme.id, 'story'], filled(story, colouredName(theme))),
      itemSkillName: `records/skills/${theme.id}/${SKILLS[kind % SKILLS.length].id}.dbr`,
    }),
    ...changes,
  });
}

function addRelics(draft: Draft, theme: Theme, skills: string[]): string[] {
  const names: Wording[] = [
    ['* Token', '*zeichen'],
    ['* Sigil', '*siegel'],
    ['Heart of the *', '*herz'],
  ];
  return names.map((name, rank) =>
    draft.add(`items/relics/${theme.id}_relic0${rank + 1}`, 'ItemRelic', {
      ...UNUSED_STATS,
      description: draft.tag(['relic', theme.id, rank + 1], filled(name, theme.name)),
      itemClassification: GRADES[rank + 1].classification,
      relicBitmap: `items/icons/relic_${theme.id}.tex`,
      itemSkillName: skills[rank],
      levelRequirement: 15 + rank * 20,
      [`defensive${theme.damage}`]: 8 + rank * 6,
    }),
  );
}

function addAffixTable(draft: Draft, theme: Theme): string {
  const slots = [1, 2, 3].map((rank) => [
    `randomizerName${rank}`,
    draft.add(`items/affixes/${theme.id}_prefix0${rank}`, 'LootRandomizer', {
      ...UNUSED_STATS,
      lootRandomizerName: draft.tag(
        ['prefix', theme.id],
        filled(['*-touched', '[ms]*berührter[fs]*berührte'], theme.name),
      ),
      levelRequirement: rank * 12,
      [`offensive${theme.damage}Min`]: rank * 7,
    }),
  ]);
  return draft.add(`items/affixes/table_${theme.id}`, 'LootRandomizerTable', Object.fromEntries(slots));
}

function addMonsters(draft: Draft, theme: Theme, skills: string[], loot: string[]): void {
  const monsters = MONSTERS.map(({ id, classification, name }, rank) =>
    draft.add(`creatures/${theme.id}_${id}`, 'Monster', {
      ...UNUSED_STATS,
      description: draft.tag(['monster', theme.id, id], filled(name, theme.name)),
      monsterClassification: classification,
      characterLife: [1, 2.5, 6].map((difficulty) => difficulty * 240 * 3 ** rank),
      [`defensive${theme.damage}`]: 25 + rank * 15,
      skillName1: skills[rank % skills.length],
      skillLevel1: 'charLevel/4+1',
      lootRightHandItem1: loot[rank],
    }),
  );
  draft.add(`proxies/${theme.id}_lair`, 'Proxy', { spawnObjects: monsters, spawnMax: 6 });
}

export function gameDatabase(): Database {
  const draft = new Draft();
  const hoards = THEMES.map((theme) => {
    const skills = addSkills(draft, theme);
    const prefixTableName1 = addAffixTable(draft, theme);
    const tables = GRADES.map((_, grade) =>
      draft.lootTable(
        `lt_${theme.id}_weapons0${grade + 1}`,
        WEAPONS.map((_, kind) => addWeapon(draft, theme, kind, grade)),
        { prefixTableName1 },
      ),
    );
    const relics = draft.lootTable(`lt_${theme.id}_relics`, addRelics(draft, theme, skills));
    const uniques = draft.lootTable(`mt_${theme.id}_uniques`, [...tables.slice(2), relics]);
    // A hoard may roll the world's table, which holds every hoard: a cycle.
    const hoard = draft.lootTable(`mt_${theme.id}_hoard`, [uniques, 'records/items/loottables/mt_world.dbr']);
    addMonsters(draft, theme, skills, [tables[0], tables[1], uniques, hoard]);
    return hoard;
  });
  draft.lootTable('mt_world', hoards);
  return draft;
}

/** It strengthens two swords, and adds a boss with a weapon of his own and two links that lead nowhere. */
export function modDatabase(): Database {
  const draft = new Draft();
  const [ember, frost] = THEMES;
  for (const theme of [ember, frost]) addWeapon(draft, theme, 0, 3, { offensivePhysicalMax: 210, itemCost: 25_000 });
  const tide = { ...frost, id: 'tide', name: ['Tide', 'Flut'] as const };
  const sword = addWeapon(draft, tide, 0, 4, { itemSkillName: 'records/skills/frost/wave.dbr' });
  draft.add('creatures/drowned_king', 'Monster', {
    description: draft.tag(['monster', 'drowned', 'king'], ['{^b}The Drowned King', '{^b}Der ertrunkene König']),
    monsterClassification: 'Boss',
    characterLife: [20_000, 50_000, 120_000],
    skillName1: 'records/skills/tide/undertow.dbr',
    lootRightHandItem1: draft.lootTable('mt_drowned_king', [sword, 'records/items/loottables/mt_ember_uniques.dbr']),
  });
  return draft;
}
