import { int, text, writeArz } from '../src/testing/records';
import { archiveOf, drop, pathsOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { type App, expect, test } from './support/app';
import { countKeptSets } from './support/kept-edits';

const pathsIn = async (bytes: Uint8Array) => pathsOf((await drop({ built: new Uint8Array(bytes) })).catalog);

async function duplicate(app: App, path: string, to: string) {
  await app.select(path);
  await app.choose('More for this file', 'Duplicate…');
  await app.page.getByLabel('New path').fill(to);
  await app.button('Duplicate').click();
  await expect(app.view.getByRole('heading', { name: to.split('/').at(-1) })).toBeVisible();
}

test('a new mod outlives a reload, and is built into a folder', async ({ app, page }) => {
  const [database] = app.write({
    'game/database/database.arz': await writeArz([
      { path: 'records/a.dbr', fields: [text('Class', 'Item'), int('level', 1)] },
    ]),
    'game/resources/Items.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'text' }),
  });
  const game = [database.replace(/.database.database\.arz$/, '')];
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
  await expect(page.getByText(/^Saved Ember into .*2 archives/)).toBeVisible();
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

test('a patch takes the ticked changes, and a THOR names its GRF', async ({ app, page }) => {
  await app.open({
    'a.grf': await archiveOf('grf-200', { 'data/a.txt': 'a' }),
    'b.grf': await archiveOf('grf-200', { 'data/a.txt': 'a', 'data/in.txt': 'in', 'data/out/x.txt': 'x' }),
  });
  await app.button('Diff').click();
  const folder = page.getByRole('tree', { name: 'Changes' }).getByRole('treeitem', { name: 'out', exact: true });
  await folder.getByTitle('Put this into a patch').click();
  await expect(folder).not.toBeChecked();
  await app.choose('Save as', 'A patch…');
  await page.getByLabel('File name').fill('update.thor');
  await page.getByLabel('Apply it to').selectOption('A GRF');
  await page.getByLabel('Target GRF').fill('server.grf');
  const { bytes } = await app.download(app.button('Save'));
  expect(await pathsIn(bytes)).toEqual(['data/in.txt']);
  expect(Buffer.from(bytes.subarray(31, 42)).toString()).toBe('\nserver.grf');
});
