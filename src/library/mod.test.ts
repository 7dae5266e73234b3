import { expect, test } from 'vitest';
import { concat, utf8 } from '../bytes/arrays';
import { UNWATCHED } from '../model/job';
import { int, text, writeArz } from '../testing/records';
import { archiveOf, drop, newWorkspace, pathsOf, readFile } from '../testing/workspace';
import { decodeFile } from '../workspace/decode/decode';
import { listEdits } from '../workspace/diff/edits';
import { setTagText } from '../workspace/importing/tag-edits';
import { targetModOf } from '../workspace/stack/mods';
import { planBuild } from './build';
import { edit, removeFiles } from './edit';
import { renameMod, startMod } from './mod';
import { duplicate } from './page/edits';
import { openWithSources } from './page/sources';
import { applyEdit } from './page/table-edits';
import { prepareArchive } from './save';

const fields = (level: number, name = 'sword') => [text('Class', 'Weapon'), int('level', level), text('name', name)];
const record = (name: string, level: number) => ({ path: `records/${name}.dbr`, fields: fields(level) });
const arc = (files) => archiveOf('arc-grim-dawn', files);
const GAME = {
  'game/database/database.arz': await writeArz([record('a', 1), record('b', 2)]),
  'game/resources/Items.arc': await arc({ 'old.txt': 'old', 'other.txt': 'other' }),
};

const change = ({ workspace, stack }, fill) => edit(workspace, stack, 'Edit', fill);
const setLevel = (opened, path: string, level: number, was: number) =>
  change(opened, (draft) => draft.setRecord(draft.catalog.find(path), fields(level, 'axe'), fields(was)));

/** The archives of a build, by their place. */
async function build({ workspace, stack }) {
  const built = {};
  for (const { layer, place, variety } of (await planBuild(stack)).parts) {
    const save = await prepareArchive(workspace, stack, { layer }, { name: place, variety, encrypt: false }, UNWATCHED);
    const chunks = [];
    await save.write(async (chunk) => void chunks.push(chunk), UNWATCHED);
    built[place] = concat(chunks.flatMap(({ bytes, offset }) => (offset === undefined ? [bytes] : [])));
    for (const { bytes, offset } of chunks) if (offset !== undefined) built[place].set(bytes, offset);
  }
  return built;
}

const contentsOf = async (built) =>
  Object.fromEntries(
    await Promise.all(
      Object.keys(built).map(async (place) => [place, pathsOf((await drop({ a: built[place] })).catalog)]),
    ),
  );

test('edits of the base game are copied into a new mod, which is built in its places', async () => {
  const opened = await drop(GAME);
  const { workspace, stack } = opened;
  expect(targetModOf(stack)).toBeUndefined();
  await startMod(workspace, stack, UNWATCHED);
  await setLevel(opened, 'records/a.dbr', 7, 1);
  await change(opened, async (draft) => {
    await draft.put('items/old.txt', utf8('new'));
    await draft.put('items/icons/fresh.txt', utf8('fresh'));
    await draft.put('text_en/modstrings.txt', utf8('tag=Text'));
  });
  renameMod(stack, 'MyMod', 'Ember');
  expect(stack.layers.slice(0, 2).map(({ edits }) => edits.count)).toEqual([0, 0]);
  expect(listEdits(stack).changes.map(({ kind }) => kind)).toEqual(['added', 'changed', 'changed', 'added']);

  const built = await build(opened);
  expect(await contentsOf(built)).toEqual({
    'database/Ember.arz': ['records/a.dbr'],
    'resources/Items.arc': ['old.txt', 'icons/fresh.txt'],
    'resources/Text_EN.arc': ['modstrings.txt'],
  });
  const { catalog, workspace: other } = await drop({ 'a.arz': built['database/Ember.arz'] });
  expect((await decodeFile(catalog, 0, other.host, 'record')).shape.fields).toEqual(fields(7, 'axe'));
});

test('an installed mod takes the edits of the game below it, and Undo takes the copy away', async () => {
  const opened = await drop({
    ...GAME,
    'game/mods/fire/database/Fire.arz': await writeArz([record('b', 3)]),
  });
  const { workspace, stack } = opened;
  await setLevel(opened, 'records/a.dbr', 7, 1);
  await setLevel(opened, 'records/b.dbr', 8, 3);
  expect(await contentsOf(await build(opened))).toEqual({ 'database/Fire.arz': ['records/b.dbr', 'records/a.dbr'] });
  workspace.history.undo(stack);
  workspace.history.undo(stack);
  expect(stack.catalog.layerOf(stack.catalog.find('records/a.dbr')).name).toBe('database.arz');
});

test('a bulk edit over game and mod is built whole', async () => {
  const opened = await drop({ ...GAME, 'game/mods/fire/database/Fire.arz': await writeArz([record('b', 3)]) });
  const operation = { kind: 'multiply', key: 'level', text: '10' } as const;
  const request = {
    stack: opened.stack.id,
    source: { stack: opened.stack.id, scope: { folder: '' } },
    query: '',
    operation,
  };
  await applyEdit(request, { ...UNWATCHED, emit: async () => {} }, opened.workspace);
  const { catalog, workspace } = await drop(await build(opened));
  const fieldsAt = async (path) =>
    (await decodeFile(catalog, catalog.find(path), workspace.host, 'record')).shape.fields;
  expect([await fieldsAt('records/a.dbr'), await fieldsAt('records/b.dbr')]).toEqual([fields(10), fields(30)]);
});

test('a deletion from the game is built too, apart from the mod', async () => {
  const opened = await drop(GAME);
  const { workspace, stack } = opened;
  await startMod(workspace, stack, UNWATCHED);
  await removeFiles(workspace, stack, [stack.catalog.find('items/old.txt')]);
  expect(await contentsOf(await build(opened))).toEqual({
    'database/MyMod.arz': [],
    'outside the mod/game/resources/Items.arc': ['other.txt'],
  });
});

test("a Titan Quest mod gets its tags in the text archive, and an expansion's files in their folder", async () => {
  const tq = (files) => archiveOf('arc-titan-quest', files);
  const opened = await drop({
    'TQ/Database/database.arz': await writeArz([record('a', 1)], 'titan-quest'),
    'TQ/Text/Text_EN.arc': await tq({ 'ui.txt': 'tagOld=Old' }),
    'TQ/Resources/XPack/Items.arc': await tq({ 'readme.txt': 'No tags' }),
  });
  await startMod(opened.workspace, opened.stack, UNWATCHED);
  await change(opened, (draft) => draft.put('xpack/items/new.txt', utf8('No tags')));
  await change(opened, (draft) => setTagText(draft, opened.workspace, opened.stack, 'tagNew', 'New'));
  expect(await contentsOf(await build(opened))).toEqual({
    'database/MyMod.arz': [],
    'resources/Text_EN.arc': ['modstrings.txt'],
    'resources/XPack/Items.arc': ['new.txt'],
  });
});

test('a folder is duplicated whole, and never onto a path that exists', async () => {
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', { 'x/a': 'a', 'x/y/b': 'b' }) });
  const copy = () => duplicate({ stack: stack.id, node: { folder: 'x/' }, to: 'z' }, UNWATCHED as never, workspace);
  await copy();
  expect(await readFile(stack.catalog, stack.catalog.find('z/y/b'))).toEqual(utf8('b'));
  await expect(copy()).rejects.toThrow('exists already');
});

test('a refused edit starts no archive', async () => {
  const opened = await drop(GAME);
  await startMod(opened.workspace, opened.stack, UNWATCHED);
  const fill = async (draft) => {
    await draft.put('sound/a.txt', utf8('a'));
    await draft.put('top.txt', utf8('b'));
  };
  await expect(change(opened, fill)).rejects.toThrow('top.txt needs a folder');
  expect(opened.stack.layers).toHaveLength(3);
});

test('folders of sources open as layers, replace their earlier selves, and are built', async () => {
  const open = (workspace, files) =>
    openWithSources(
      workspace,
      { inputs: Object.entries(files).map(([path, text]) => ({ path, source: new Blob([text as string]) })) },
      UNWATCHED,
    );
  const crate = await drop(GAME);
  const source = (level: number) => ({ 'Fire/records/a.dbr': `Class,Weapon,\r\nlevel,${level},\r\nname,axe,\r\n` });
  await open(crate.workspace, source(5));
  await open(crate.workspace, source(6));
  expect(crate.stack.layers).toHaveLength(3);
  expect(await contentsOf(await build(crate))).toEqual({ 'database/Fire.arz': ['records/a.dbr'] });

  const [guessed] = (await open(newWorkspace(), source(5))).stacks[0].layers;
  expect(guessed.original.warnings).toEqual([expect.stringContaining('guessed')]);

  const workspace = newWorkspace();
  const { stacks, notices } = await open(workspace, { 'server/data/clientinfo.xml': '<a/>', 'server/README.md': 'Hi' });
  expect(notices).toEqual(['server: left out 1 file beside the sources in data/']);
  expect(await contentsOf(await build({ workspace, stack: stacks[0] }))).toEqual({
    'server.grf': ['data/clientinfo.xml'],
  });
});

test('a source that does not compile is left out and named, and the others are kept', async () => {
  const { workspace, stack } = await drop(GAME);
  const inputs = Object.entries({ a: 'level,high,', b: 'level,5,', c: 'no field' }).map(([name, line]) => ({
    path: `Fire/records/${name}.dbr`,
    source: new Blob([`Class,Weapon,\r\n${line}\r\n`]),
  }));
  const { failures } = await openWithSources(workspace, { inputs }, UNWATCHED);
  expect(failures).toMatchObject([{ message: expect.stringMatching(/lacks 2 records.*a\.dbr.*c\.dbr/) }]);
  expect(await contentsOf(await build({ workspace, stack }))).toEqual({ 'database/Fire.arz': ['records/b.dbr'] });
});

test.each([
  ['grf-200', 'data.grf', 'MyMod.grf'],
  ['mpq-v1', 'base.mpq', 'MyMod.mpq'],
])('the mod of a %s is one archive, and a hidden copy is not edited by mistake', async (writer, name, place) => {
  const opened = await drop({ [name]: await archiveOf(writer, { 'data/a.txt': 'old', 'data/b.txt': 'b' }) });
  const { workspace, stack } = opened;
  await startMod(workspace, stack, UNWATCHED);
  const original = stack.catalog.find('data/a.txt');
  await change(opened, (draft) => draft.replace(original, utf8('new')));
  await expect(change(opened, (draft) => draft.replace(original, utf8('lost')))).rejects.toThrow('hides this copy');
  const built = await build(opened);
  const { catalog } = await drop(built);
  expect([Object.keys(built), catalog.find('data/b.txt')]).toEqual([[place], undefined]);
  expect(await readFile(catalog, catalog.find('data/a.txt'))).toEqual(utf8('new'));
});
