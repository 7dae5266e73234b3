import { expect, test } from 'vitest';
import { FIELD_GROUPS } from '../../../games/crate/field-groups';
import { int, text } from '../../../testing/records';
import { layOutFields, withFamilyTables } from './layout';

test('fields come in groups, stats before looks, and numbered families as tables in the order of their numbers', () => {
  const names = ['lootName1', 'lootName10', 'lootName2', 'lootHeadItem1', 'mesh', 'ranged1hDieAnim', 'skillName1'];
  const amounts = [
    'chanceToEquipHeadItem1',
    'lootWeight1',
    'lootWeight10',
    'offensiveFireMin',
    'itemLevel',
    'soulbound',
  ];
  const fields = [...amounts.map((key) => int(key, 1)), ...names.map((key) => text(key, 'x'))];
  const items = withFamilyTables(layOutFields(fields, [], FIELD_GROUPS));
  expect(
    items.map((item) => [item.group, ...('lines' in item ? item.lines : [item]).map(({ field }) => field.key)]),
  ).toEqual([
    ['Requirements and cost', 'itemLevel'],
    ['Offence', 'offensiveFireMin'],
    ['Skills and pets', 'skillName1'],
    ['Loot', 'lootHeadItem1'],
    ['Loot', 'chanceToEquipHeadItem1'],
    ['Loot', 'lootName1', 'lootWeight1', 'lootName2', 'lootName10', 'lootWeight10'],
    ['Other', 'soulbound'],
    ['Looks and physics', 'mesh'],
    ['Animations', 'ranged1hDieAnim'],
  ]);
  expect(items[5]).toMatchObject({ members: ['lootName', 'lootWeight'], numbers: [1, 2, 10] });
});
