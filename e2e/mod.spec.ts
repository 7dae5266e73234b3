import { dirname } from 'node:path';
import { CORPUS, corpusBytes } from '../src/testing/corpus';
import { expectedRecords, int, text, writeArz } from '../src/testing/records';
import { archiveOf, drop, pathsOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { decodeFile } from '../src/workspace/decode/decode';
import { checkAccessibility } from './support/accessibility';
import { type App, expect, test } from './support/app';
import { countKeptSets } from './support/kept-edits';
import { addIcon, cloneRecord, ICON, setField, typeName } from './support/modding';

const pathsIn = async (bytes: Uint8Array) => pathsOf((await drop({ built: new Uint8Array(bytes) })).catalog);

async function duplicate(app: App, path: string, to: string) {
  await app.select(path);
  await app.choose('More for this file', 'Duplicate…');
  await app.page.getByLabel('New path').fill(to);
  await app.button('Duplicate').click();
  await expect(app.view.getByRole('heading', { name: to.split('/').at(-1) })).toBeVisible();
}

test('a new item with a name and an icon, made over a real game, builds a mod of exactly that', async ({
  app,
  page,
}) => {
  test.skip(!CORPUS);
  const [database] = app.write({
    'game/database/database.arz': corpusBytes('arz/gd_league_s03.arz'),
    'game/resources/Items.arc': corpusBytes('arz/gd_league_s03_items.arc'),
    'game/resources/Text_EN.arc': corpusBytes('arz/gd_league_s03_text_en.arc'),
  });
  const [model, item] = ['records/items/gearhead/gdl_d001_head.dbr', 'records/items/gearhead/frost_cowl.dbr'];
  await app.drop([dirname(dirname(database))]);
  await app.button('New mod').click();
  await cloneRecord(app, model, item);
  await typeName(app, 'tagFrostCowl', 'Cowl of Frost');
  await page.keyboard.press('Enter');
  await addIcon(app, 'items/grimleague/', 'frost_cowl');
  await setField(app, item, 'bitmap', 'items/grimleague/frost_cowl.tex');
  await app.button('Build…').click();
  await expect(page.getByRole('dialog')).toContainText(/Check (finds|has)/);
  await checkAccessibility(app, 'Build');
  const { name, bytes } = await app.download(app.button('Build as a ZIP'));
  await expect(page.getByText('1 edited')).toHaveCount(0);

  const zip = await readZip(bytes);
  expect([name, ...zip.keys()]).toEqual([
    'MyMod.zip',
    'database/MyMod.arz',
    'resources/Items.arc',
    'resources/Text_EN.arc',
  ]);
  const { catalog, workspace } = await drop(
    Object.fromEntries(Array.from(zip, ([path, bytes]) => [`MyMod/${path}`, new Uint8Array(bytes)])),
  );
  expect(pathsOf(catalog)).toEqual([item, 'items/grimleague/frost_cowl.tex', 'text_en/modstrings.txt']);
  const decoded = async (file: number, kind) => (await decodeFile(catalog, file, workspace.host, kind)).shape;
  const changed = { bitmap: ['items/grimleague/frost_cowl.tex'], itemNameTag: ['tagFrostCowl'] };
  const { fields } = expectedRecords('arz/gd_league_s03.arz').find(({ path }) => path === model);
  expect((await decoded(0, 'record')).fields).toMatchObject(
    fields.map(({ key, type, values }) =>
      type === 'float' ? { key, values: values.map(Math.fround) } : { key, values: changed[key] ?? values },
    ),
  );
  expect([...(await decoded(1, 'picture')).frames[0][0].rgba]).toEqual([...ICON.rgba]);
  expect((await decoded(2, 'text')).text.trim()).toBe('tagFrostCowl=Cowl of Frost');
});

test('a new mod outlives a reload, and is built into a folder', async ({ app, page }) => {
  const [database] = app.write({
    'game/database/database.arz': await writeArz([
      { path: 'records/a.dbr', fields: [text('Class', 'Item'), int('level', 1)] },
    ]),
    'game/resources/Items.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'text' }),
  });
  const game = [dirname(dirname(database))];
  await app.drop(game);
  await app.button('New mod').click();
  await expect(page.getByLabel('Edits go to')).toHaveValue('MyMod');
  await duplicate(app, 'records/a.dbr', 'records/b.dbr');
  await duplicate(app, 'items/a.txt', 'items/b.txt');
  await expect.poll(() => page.evaluate(countKeptSets)).toBe(2);

  await page.reload();
  await page.evaluate(() => Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }));
  await app.drop(game);
  await app.button('Restore').click();
  await expect(page.getByText('1 edited')).toHaveCount(2);
  await page.keyboard.press('ControlOrMeta+s');
  await page.getByLabel('Name of the mod').fill('Ember');
  await expect(page.getByLabel('Archives to build').getByRole('listitem')).toHaveText([
    /^database\/Ember.arz/,
    /^resources\/Items.arc/,
  ]);
  await app.button('Build into a folder…').click();
  await expect(page.getByText(/^Saved Ember into .*2 files/)).toBeVisible();
  await expect(page.getByText('1 edited')).toHaveCount(0);
  const built = await page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('resources');
    return [...new Uint8Array(await (await (await folder.getFileHandle('Items.arc')).getFile()).arrayBuffer())];
  });
  expect(await pathsIn(Uint8Array.from(built))).toEqual(['b.txt']);
  expect(await page.evaluate(countKeptSets)).toBe(0);

  await app.button('Build…').click();
  await app.button('Build into a folder…').click();
  await expect(page.getByRole('dialog')).toContainText('has database/Ember.arz, resources/Items.arc already');
  await page.keyboard.press('Escape');
  await app.button('Build…').click();
  const zip = await readZip((await app.download(app.button('Build as a ZIP'))).bytes);
  expect(await pathsIn(zip.get('database/Ember.arz'))).toEqual(['records/b.dbr']);
});

test('the copy in a mod keeps the encoding that was chosen for its original', async ({ app }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.txt': Uint8Array.of(0xc4, 0xe0), 'b.txt': 'b' }) });
  await app.button('New mod').click();
  await app.select('a.txt');
  await app.view.getByLabel('Encoding').selectOption('windows-1251');
  const content = app.view.locator('.cm-content');
  for (const [before, after] of [
    ['Да', 'Дада'],
    ['Дада', 'Нет'],
  ]) {
    await expect(content).toHaveText(before);
    await app.button('Edit').click();
    await expect(app.button('Apply')).toBeVisible();
    await content.fill(after);
    await app.button('Apply').click();
    await expect(app.view.getByText('MyMod.grf').first()).toBeVisible();
  }
  await expect(app.button('Edit')).toBeVisible();
  await expect(content).toHaveText('Нет');
  expect((await app.download()).bytes).toEqual(Uint8Array.of(0xcd, 0xe5, 0xf2));
});

test("a loose file of a game's folder is edited, kept and built at its own path", async ({ app, page }) => {
  const [grf] = app.write({
    'ro/data.grf': await archiveOf('grf-200', { 'data/a.txt': 'a' }),
    'ro/System/b.txt': 'old',
    'ro/System/a.txt': 'other',
  });
  await app.drop([dirname(grf)]);
  await app.select('System/b.txt');
  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await app.view.locator('.cm-content').fill('new');
  await app.button('Apply').click();
  await expect.poll(() => page.evaluate(countKeptSets)).toBe(1);
  await page.reload();
  await app.drop([dirname(grf)]);
  await app.button('Restore').click();
  await app.button('Build…').click();
  const zip = await readZip((await app.download(app.button('Build as a ZIP'))).bytes);
  expect(Array.from(zip, ([path, bytes]) => `${path} ${Buffer.from(bytes)}`)).toEqual(['System/b.txt new']);
});

test('a patch takes the ticked changes, and a THOR names its GRF', async ({ app, page }) => {
  await app.open({
    'a.grf': await archiveOf('grf-200', { 'data/a.txt': 'a' }),
    'b.grf': await archiveOf('grf-200', { 'data/a.txt': 'a', 'data/in.txt': 'in', 'data/out/x.txt': 'x' }),
  });
  await app.button('Diff').click();
  const folder = page.getByRole('tree', { name: 'Changes' }).getByRole('treeitem', { name: 'out', exact: true });
  await folder.getByTitle('Put this into a patch').click();
  await expect(folder).not.toBeChecked();
  await app.button('Save a patch…').click();
  await page.getByLabel('File name').fill('update.thor');
  await page.getByLabel('Apply it to').selectOption('A GRF');
  await page.getByLabel('Target GRF').fill('server.grf');
  const { bytes } = await app.download(app.button('Save'));
  expect(await pathsIn(bytes)).toEqual(['data/in.txt']);
  expect(Buffer.from(bytes.subarray(31, 42)).toString()).toBe('\nserver.grf');
});
