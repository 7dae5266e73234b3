import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { valueFault } from '../../model/templates';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { readAsset } from '../../workspace/decode/decode';
import { Draft } from '../../workspace/edits/draft';
import { storedFields } from '../../workspace/importing/record-edits';
import { importRecords } from '../../workspace/importing/record-import';
import { templateNamed } from '../../workspace/importing/templates';
import * as calls from './importing';
import { applyEdit } from './table-edits';

const CALL = UNWATCHED as never;
const block = (kind: string, attributes: object, ...inside: string[]) =>
  [kind, '{', ...Object.entries(attributes).map(([name, value]) => `${name} = "${value}"`), ...inside, '}'].join(
    '\r\n',
  );
const variable = (name: string, fieldClass: string, type: string, defaultValue = '') =>
  block('Variable', { name, class: fieldClass, type, defaultValue });
const group = (name: string, ...inside: string[]) => block('Group', { name }, ...inside);

const TEMPLATES = {
  'sword.tpl': group(
    'All Groups',
    variable('Include File', 'static', 'include', 'database\\Templates\\Base\\Item.tpl'),
    group('Header', variable('Class', 'static', 'string', 'Sword')),
  ),
  'base/item.tpl': group(
    'All Groups',
    group('Header', variable('Class', 'static', 'string', 'Item')),
    group(
      'Item',
      variable('rarity', 'picklist', 'string', 'Common;Legendary;'),
      group('Look', variable('bitmap', 'variable', 'file_tex')),
    ),
    variable('levels', 'array', 'int', '1;2;'),
  ),
  'copy of sword.tpl': '',
};
const SWORD = [
  text('templateName', 'database/templates/sword.tpl'),
  text('itemNameTag', 'tagSword'),
  text('rarity', 'Common'),
];
const TAGS = 'tagAxe=Axe\r\ntagSword=Sword\r\n';

async function openGame(mod = {}) {
  const { workspace, stack } = await drop({
    'game/database/database.arz': await writeArz([{ path: 'records/sword.dbr', fields: SWORD }]),
    'game/database/templates.arc': await archiveOf('arc-grim-dawn', TEMPLATES),
    'game/resources/Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': TAGS }),
    'game/resources/Items.arc': await archiveOf('arc-grim-dawn', { 'sword.tex': 'a', 'sword.msh': 'b' }),
    ...mod,
  });
  const sword = () => ({ stack: stack.id, file: stack.catalog.refOf(stack.catalog.find('records/sword.dbr')) });
  return {
    workspace,
    stack,
    sword,
    edit: (edit: object) => calls.editField({ ...sword(), ...edit } as never, CALL, workspace),
    fields: (path = 'records/sword.dbr') => storedFields(workspace, stack.catalog, stack.catalog.find(path)),
    read: async (path: string) =>
      Buffer.from(await readAsset(stack.catalog, stack.catalog.find(path), workspace.host)).toString(),
  };
}

test('a template lists its fields where they stand, and its own definition wins', async () => {
  const { workspace, sword } = await openGame();
  const fields = await calls.templateOf(sword(), CALL, workspace);
  expect(fields.map(({ key, group, defaultText }) => [key, group, defaultText])).toEqual([
    ['rarity', 'Item', undefined],
    ['bitmap', 'Item › Look', undefined],
    ['levels', '', '1;2'],
    ['Class', 'Header', 'Sword'],
  ]);
  const [rarity, bitmap, , fixed] = fields;
  expect(['Common', 'Common;Legendary', 'Rare'].map((value) => valueFault(rarity, value))).toEqual([
    undefined,
    undefined,
    '"Rare" is not one of Common, Legendary',
  ]);
  expect([valueFault(bitmap, 'a.TEX'), valueFault(bitmap, 'a.msh')]).toEqual([undefined, '"a.msh" is no .tex file']);
  expect(valueFault(fixed, 'Axe')).toMatch(/template has "Sword"/);
});

test('a picklist refuses a misspelling, in a record and in the grid, unless another value is asked for', async () => {
  const { workspace, sword, edit, fields } = await openGame();
  await expect(edit({ key: 'rarity', text: 'Legendery' })).rejects.toThrow('is not one of Common, Legendary');
  const operation = { kind: 'set', key: 'rarity', text: 'Legendery', addsMissing: true } as const;
  await expect(applyEdit({ ...sword(), operation }, CALL, workspace)).rejects.toThrow(/sword.dbr.*not one of/);
  expect(await fields()).toEqual(SWORD);
  await edit({ key: 'rarity', text: 'Mythic', isOther: true });
  expect(await fields()).toContainEqual(text('rarity', 'Mythic'));
});

test('a new record has the defaults of its template, and paths are completed by extension', async () => {
  const { workspace, stack, fields } = await openGame();
  expect(await calls.templates(stack.id, CALL, workspace)).toEqual(['base/item.tpl', 'sword.tpl']);
  await calls.newRecord({ stack: stack.id, template: 'sword.tpl', path: 'records/new' }, CALL, workspace);
  expect(await fields('records/new.dbr')).toEqual([SWORD[0], text('Class', 'Sword'), int('levels', 1, 2)]);
  expect(await calls.paths({ stack: stack.id, text: 'swo', extensions: ['tex'] }, CALL, workspace)).toEqual([
    'items/sword.tex',
  ]);
});

test("a tag's text is changed in its file, and a field without a tag gets one", async () => {
  const { edit, read, fields } = await openGame();
  await edit({ key: 'itemNameTag', text: 'tagSword', markup: 'Blade' });
  await edit({ key: 'itemText', text: '', kind: { type: 'string' }, markup: 'Sharp' });
  expect(await read('text_en/tags.txt')).toBe('tagAxe=Axe\r\ntagSword=Blade\r\ntag_sword_itemText=Sharp\r\n');
  expect(await fields()).toContainEqual(text('itemText', 'tag_sword_itemText'));
  await edit({ key: 'itemText', text: '', markup: 'Blunt' });
  expect(await read('text_en/tags.txt')).toMatch(/itemText=Sharp\r\ntag_sword_itemText2=Blunt\r\n$/);
  await expect(edit({ key: 'itemNameTag', text: 'a b', markup: 'x' })).rejects.toThrow('cannot be a tag');
});

test("with a mod, texts go into the mod's own tag file", async () => {
  const { edit, read } = await openGame({ 'game/mods/My/database/My.arz': await writeArz([]) });
  await edit({ key: 'itemNameTag', text: 'tagSword', markup: 'Меч' });
  await edit({ key: 'itemNameTag', text: 'tagMine', markup: 'Mine' });
  expect(await read('text_en/modstrings.txt')).toBe('\uFEFFtagSword=Меч\r\ntagMine=Mine\r\n');
  expect(await read('text_en/tags.txt')).toBe(TAGS);
});

test('types are asked once for each key, and guessed from all its values', async () => {
  const { workspace, stack, fields } = await openGame();
  const sources = { a: 'cost,200,\r\nhp,1,\r\nspeed,1,', b: 'cost,level*2,\r\nHP,2;3,\r\nspeed,1.500000,' };
  const files = Object.entries(sources).map(([name, lines]) => ({
    path: `records/${name}.dbr`,
    source: new Blob([`templateName,${name}.tpl,\r\n${lines}\r\n`]),
  }));
  const asked = await calls.importFiles({ stack: stack.id, folder: '', files }, CALL, workspace);
  expect(asked).toMatchObject({ questions: [{ proposed: 'string' }, { proposed: 'int' }, { proposed: 'float' }] });
  const draft = new Draft(workspace, stack);
  await importRecords(draft, workspace, files, UNWATCHED, { guessesTypes: true });
  draft.commit('Import');
  expect((await fields('records/a.dbr')).slice(1)).toEqual([text('cost', '200'), int('hp', 1), float('speed', 1)]);
  expect(draft.notes).toEqual([expect.stringContaining('the types of 3 keys were guessed')]);
});

describe.skipIf(!CORPUS)('real templates', () => {
  test.each([
    ['gd', 'grim-dawn'],
    ['tq', 'titan-quest'],
  ])('of %s have the expected fields', async (game, id) => {
    const { workspace, stack } = await drop({
      'database.arz': await writeArz([{ path: 'a.dbr', fields: SWORD }], id),
      'templates.arc': corpusBytes(`arz/templates/${game}_templates.arc`),
    });
    const lines = Buffer.from(corpusBytes(`arz/templates/${game}_templates.tsv`))
      .toString()
      .trim()
      .split('\n')
      .slice(1);
    for (const line of lines.filter((_, index) => index % 12 === 0)) {
      const [name] = line.split('\t');
      const template = await templateNamed(workspace, stack, `database/templates/${name}`);
      const count = (member: string) => [...template.values()].filter((field) => field[member]).length;
      const className = template.get('class')?.defaultText ?? '-';
      expect
        .soft([name, className, template.size, count('isList'), count('choices'), count('extensions')].join('\t'))
        .toBe(line);
    }
  });
});
