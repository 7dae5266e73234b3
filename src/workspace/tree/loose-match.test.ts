import { expect, test } from 'vitest';
import { archiveOf, drop, pathsOf } from '../../testing/workspace';
import { filterFiles } from './filter';

const [ICON, HYPHENATED, BLESSING] = [
  'data/texture/유저인터페이스/item/red potion.bmp',
  'data/sprite/강화.spr',
  'data/skill01.txt',
];
const WESTERN_FOLDER = 'À¯ÀúÀÎÅÍÆäÀÌ½º';

test.each([
  [`Error: cannot find File : data\\texture\\유저인터페이스\\item\\red potion.bmp (code 2)`, [ICON]],
  [`Can't find file texture\\${WESTERN_FOLDER}\\item\\red potion.bmp. Continue?`, [ICON]],
  [`"${ICON}"`, [ICON]],
  [`'item\\red pot'`, [ICON]],
  [`C:\\Program Files\\RO\\${ICON.replaceAll('/', '\\')}`, [ICON]],
  ['C:\\RO\\data\\sprite\\', [HYPHENATED]],
  ['.\\data\\skill01.txt', [BLESSING]],
  ['data\\\\sprite\\\\강화.spr', [HYPHENATED]],
  ['data\\sprite\\°È.spr', [HYPHENATED]],
  ['Resource File Loading fail sprite\\°È.spr', [HYPHENATED]],
  ['amatok blessing', [BLESSING]],
  ['Amatok’s', [BLESSING]],
  ['potion red', [ICON]],
  ['cannot find data\\other\\red potion.bmp', []],
  ['C:\\RO\\data\\myskill01.txt', []],
  ['""', []],
])('the filter takes %s', async (typed, expected) => {
  const files = { [ICON]: '', [HYPHENATED]: '', [BLESSING]: '', 'data/red.bmp': '' };
  const { catalog } = await drop({ 'a.grf': await archiveOf('grf-200', files) });
  catalog.labels = new Map([[catalog.find(BLESSING) ?? -1, "Amatok's Blessing"]]);
  expect(pathsOf(catalog, await filterFiles(catalog, typed))).toEqual(expected);
});
