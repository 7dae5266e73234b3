import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import { UNWATCHED } from '../../model/job';
import { float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { Draft } from '../edits/draft';
import { planBulkEdit } from '../importing/bulk-edit';
import { FieldChanges } from '../importing/field-changes';
import { RecordEditor } from '../importing/record-editor';
import { storedFields } from '../importing/record-edits';
import { packInto } from './pack';

async function pack(archive: Record<string, Bytes>, files: Record<string, string>) {
  const { workspace, stack } = await drop(archive);
  const draft = new Draft(workspace, stack);
  const inputs = Object.entries(files).map(([path, content]) => ({ path, source: new Blob([content]) }));
  const leftOut = await packInto(draft, workspace, inputs, UNWATCHED);
  draft.commit('Pack');
  return {
    workspace,
    stack,
    leftOut,
    notes: draft.notes,
    names: () => Array.from(stack.catalog.files, (file) => decodeText(stack.catalog.rawName(file), 'windows-1252')),
    fields: (path: string) => storedFields(workspace, stack.catalog, stack.catalog.find(path)),
  };
}

const variable = (name: string, kind: string, type: string) =>
  `Variable\n{\nname = "${name}"\nclass = "${kind}"\ntype = "${type}"\n}\n`;
const TEMPLATES = { 'templates/a.tpl': variable('tier', 'picklist', 'int') + variable('chance', 'array', 'real') };
const HEAD = 'templateName,a.tpl,\n';
const packRecords = async (files: Record<string, string>, game?: string) =>
  pack({ 'a.arz': await writeArz([], game) }, { ...TEMPLATES, ...files });

describe("the forms of a .dbr that the game's editor writes", () => {
  test.each([
    ['tier,0;1;2;3,', int('tier', 0), [expect.stringMatching(/only the first value.* tier in records.a.dbr/)]],
    ['chance,;25.000000;;50,', float('chance', 0, 25, 0, 50), []],
    ['chance,1;2;,', float('chance', 1, 2), []],
    ['note,Épée,', text('note', 'Épée'), []],
  ])('%s', async (line, field, notes) => {
    const packed = await packRecords({ 'records/a.dbr': HEAD + line });
    expect([(await packed.fields('records/a.dbr'))[1], packed.notes]).toEqual([field, notes]);
  });

  test('a record that was never filled in is stored empty', async () => {
    const { fields } = await packRecords({ 'records/a.dbr': 'templateName,,\nfileNameHistoryEntry,a.dbr,\n' });
    expect(await fields('records/a.dbr')).toEqual([]);
  });
});

test('a line has the type that its own template gives it, and the last of a key counts', async () => {
  const { fields, notes } = await packRecords({
    'templates/b.tpl': variable('tier', 'array', 'real'),
    'records/a.dbr': `${HEAD}tier,1;2,`,
    'records/b.dbr': 'tier,7,\nnote,gone,\nTier,8,\ntier,1;2,\nnote,,\ntemplateName,b.tpl,',
    'records/c.dbr': `${HEAD}tier,1;2,`,
  });
  expect(await fields('records/b.dbr')).toEqual([text('templateName', 'b.tpl'), float('tier', 1, 2)]);
  expect([(await fields('records/c.dbr'))[1], notes]).toEqual([int('tier', 1), [expect.stringContaining('2 fields')]]);
});

test.each(['-0.000000', '.5', '5.', '0.1', '16777217', '0.0000004', '123456789.123456789', '1e3', '+2', ' 3 '])(
  'the number %j reads the same in the first file and in those after it',
  async (number) => {
    const source = `${HEAD}chance,${number},\r\ntier,-7.0,\n`;
    const { fields } = await packRecords({ 'records/a.dbr': source, 'records/b.dbr': source });
    for (const path of ['records/a.dbr', 'records/b.dbr'])
      expect((await fields(path)).slice(1)).toEqual([float('chance', Number(number)), int('tier', -7)]);
  },
);

test('every bad file and value is named at once', async () => {
  const packing = packRecords({
    'records/a.dbr': `${HEAD}tier,x,\nchance,y,\n`,
    'records/b.dbr': `${HEAD}what\nnow\ntier,1.5,\nother,1,`,
  });
  await expect(packing).rejects.toMatchObject({
    lines: [/a.dbr: chance/, /a.dbr: tier/, /b.dbr: line 2.* line 3/, /b.dbr: tier/, /those of other/].map((line) =>
      expect.stringMatching(line),
    ),
  });
  await expect(pack({ 'a.arc': await archiveOf('arc-grim-dawn', {}) }, { 'ж.txt': '', 'я.txt': '' })).rejects.toThrow(
    /2 problems: .*ж.txt.*я.txt/,
  );
});

test('what a killed export left is not packed', async () => {
  const rest = `data/${crypto.randomUUID()}.unfinished`;
  const archive = { 'a.arc': await archiveOf('arc-grim-dawn', {}) };
  const { names, leftOut } = await pack(archive, { [rest]: 'a', 'quest.unfinished': 'b' });
  expect([names(), leftOut]).toEqual([['quest.unfinished'], [expect.stringContaining(`${rest} was left out`)]]);
});

describe.each([
  ['grim-dawn', (path: string) => path],
  ['titan-quest', (path: string) => path.replaceAll('/', '\\')],
])('%s has one spelling', (game, spelled) => {
  test('for new records, renames and references', async () => {
    const files = { 'Records/Items/A.dbr': `${HEAD}icon,Items\\Icons/B.tex,\nnote,Fire/Ice,` };
    const { workspace, stack, names, fields } = await packRecords(files, game);
    expect(names()).toEqual([spelled('records/items/a.dbr')]);
    expect((await fields('records/items/a.dbr')).slice(1)).toEqual([
      text('icon', spelled('items/icons/b.tex')),
      text('note', 'Fire/Ice'),
    ]);

    const [draft, changes] = [
      new Draft(workspace, stack),
      new FieldChanges(new RecordEditor(workspace, stack.catalog, UNWATCHED)),
    ];
    await changes.editor.sheet.load(changes.editor.sheet.rows, UNWATCHED);
    await planBulkEdit(changes, [0], { key: 'icon', kind: 'replace', find: 'icons', text: 'My\\Own/Icons' });
    await changes.applyTo(draft);
    await draft.rename([{ file: 0, path: 'Records\\New/C.dbr' }]);
    draft.commit('Edit');
    expect(names()).toEqual([spelled('records/new/c.dbr')]);
    expect((await fields('records/new/c.dbr'))[1].values).toEqual([spelled('items/my/own/icons/b.tex')]);
  });

  test('for new files, in any code page', async () => {
    const { workspace, stack, names } = await pack(
      { 'a.arc': await archiveOf(`arc-${game}`, {}) },
      { 'Icons/Up.txt': '' },
    );
    stack.layers[0].codePage = 'windows-1251';
    const draft = new Draft(workspace, stack);
    await draft.put('Icons\\Down.txt', utf8('a'));
    draft.commit('Add');
    expect(names()).toEqual(['icons/up.txt', 'icons/down.txt']);
  });
});
