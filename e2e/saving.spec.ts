import { utimesSync } from 'node:fs';
import { saveLike } from '../src/testing/saving';
import { archiveOf, drop, pathsOf, readFile } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { mergedStack } from '../src/workspace/save/contents';
import { Catalog } from '../src/workspace/stack/catalog';
import { type App, expect, test } from './support/app';
import { countKeptSets } from './support/kept-edits';

const FILES = { 'a.txt': 'first', 'b.txt': 'second', 'c.txt': 'third' };
const decoded = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

async function remove(app: App, name: string) {
  await app.row(name).click();
  await expect(app.view.getByRole('heading', { name })).toBeVisible();
  await app.page.keyboard.press('Delete');
  await expect(app.row(name)).toHaveCount(0);
}

async function type(app: App, name: string, text: string) {
  await app.row(name).click();
  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await app.view.locator('.cm-content').click();
  await app.page.keyboard.press('ControlOrMeta+a');
  await app.page.keyboard.type(text);
}

test('a download is not called saved, and leaves the edits kept', async ({ app, page }) => {
  const paths = app.write({ 'a.grf': await archiveOf('grf-200', FILES) });
  await app.open(paths);
  await remove(app, 'a.txt');
  await expect.poll(() => page.evaluate(countKeptSets)).toBe(1);
  await app.button('Save…').click();
  await app.download(app.button('Save'));
  await expect(page.getByText(/^Downloading a-edited\.grf/)).toBeVisible();
  await page.reload();
  await app.open(paths);
  await app.button('Restore').click();
  await expect(app.rows).toHaveCount(2);
});

test('Save and Close ask about typing that is not applied', async ({ app, page }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', FILES) });
  await type(app, 'a.txt', 'typed');
  await type(app, 'b.txt', 'too');
  await app.button('Close a.grf').click();
  await expect(page.getByRole('dialog')).toContainText('a.txt, b.txt is not applied');
  await page.keyboard.press('Escape');

  await app.button('Save…').click();
  await app.button('Apply and save').click();
  const { catalog } = await drop({ 'a.grf': (await app.download(app.button('Save'))).bytes });
  const texts = await Promise.all(Object.keys(FILES).map((path) => readFile(catalog, catalog.find(path))));
  expect(texts.map(decoded)).toEqual(['typed', 'too', 'third']);
  await expect(app.button('Apply')).toHaveCount(0);

  await type(app, 'c.txt', 'unwanted');
  await app.button('Close a.grf').click();
  await app.button('Discard and close').click();
  await expect(app.tree).toHaveCount(0);
});

test('the Undo in a notice is offered only for the edit that it reports', async ({ app, page }) => {
  const undo = page.getByLabel('Messages').getByRole('button', { name: 'Undo' });
  await app.open({ 'a.grf': await archiveOf('grf-200', FILES) });
  await remove(app, 'a.txt');
  await undo.click();
  await expect(app.row('a.txt')).toBeVisible();
  expect(await undo.count()).toBe(0);

  await remove(app, 'a.txt');
  await app.row('b.txt').click();
  await page.keyboard.press('F2');
  await page.getByLabel('New path').fill('d.txt');
  await page.keyboard.press('Enter');
  await expect(app.row('d.txt')).toBeVisible();
  expect(await undo.count()).toBe(0);
});

test('the typed extension chooses the kind, and the patch of a map is an .mpq', async ({ app, page }) => {
  const name = page.getByLabel('File name');
  await app.open({ 'a.grf': await archiveOf('grf-200', FILES) });
  await app.button('Save…').click();
  await name.fill('update.mpq');
  await expect(app.button('Save')).toBeDisabled();
  await name.fill('update.thor');
  expect(decoded((await app.download(app.button('Save'))).bytes)).toMatch(/^ASSF/);

  const [map] = (await drop({ 'a.mpq': await archiveOf('mpq-v1', { 'war3map.w3i': 'info', 'x.txt': 'x' }) })).stack
    .layers;
  await app.open({ 'map.w3x': await saveLike(map, mergedStack(new Catalog([map])), 'warcraft3') });
  await remove(app, 'x.txt');
  await app.button('Save…').click();
  await expect(name).toHaveValue('map-edited.w3x');
  await page.getByRole('dialog').getByLabel('Contents').selectOption({ index: 1 });
  await expect(name).toHaveValue('map-patch.mpq');
});

test('a diff takes the later file as new, and its notes and patch follow the filter', async ({ app, page }) => {
  const paths = app.write({
    'one.grf': await archiveOf('grf-200', { ...FILES, 'sword.txt': 'new', 'axe.txt': 'new' }),
    'two.grf': await archiveOf('grf-200', FILES),
  });
  utimesSync(paths[1], new Date(2020, 0), new Date(2020, 0));
  await app.open(paths);
  await app.button('Diff').click();
  await expect(app.button(/2 added/)).toBeVisible();
  await page.getByLabel('Filter changes').fill('sword');
  const notes = await app.download(() => app.choose('Export as', 'Patch notes'));
  expect(decoded(notes.bytes)).toContain('from two.grf to one.grf\n\n1 of 2 changes, matching "sword": 1 added.');
  await app.button('Save a patch…').click();
  const { catalog } = await drop({ 'p.grf': (await app.download(app.button('Save'))).bytes });
  expect(pathsOf(catalog)).toEqual(['sword.txt']);
});

test('a folder export reports a name that the browser refuses, and goes on', async ({ app, page }) => {
  await page.evaluate(() => {
    // This is how Chromium answers on Windows.
    const { getFileHandle } = FileSystemDirectoryHandle.prototype;
    FileSystemDirectoryHandle.prototype.getFileHandle = function (name, options) {
      if (/\.(ini|dll)$/.test(name)) return Promise.reject(new TypeError('Name is not allowed.'));
      return getFileHandle.call(this, name, options);
    };
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() });
  });
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.ini': 'ini', ...FILES, 'b.dll': 'dll' }) });
  await app.choose('Export options', 'Everything…');
  await expect(app.alert).toContainText(/Exported 3 files.*2 entries could not be exported/);
  await expect(app.view.getByRole('row', { name: /a\.ini/ })).toContainText('does not allow this name');
  const names = await page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));
  expect(names.sort()).toEqual([...Object.keys(FILES), 'rummage-report.txt']);
});

test('a name that a download cannot keep is offered in a ZIP', async ({ app }) => {
  const name = 'È\u00adb.txt';
  await app.open({ 'a.mpq': await archiveOf('mpq-v1', { [name]: 'text' }) });
  await app.rows.filter({ hasText: 'b.txt' }).click();
  await app.button('Download').click();
  expect((await app.download(app.button('Let the name change'))).name).not.toBe(name);
  await app.button('Download').click();
  const zip = await readZip((await app.download(app.button(/in a ZIP/))).bytes);
  expect([...zip.keys()]).toEqual([name]);
});

test('a finished download gives up its storage to the next', async ({ app, page, appUrl }) => {
  const size = 66 * 2 ** 20;
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(appUrl).origin, quotaSize: size * 1.6 });
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'large.bin': new Uint8Array(size) }) });
  await app.row('large.bin').click();
  expect((await app.download()).bytes.length).toBe(size);
  expect((await app.download()).bytes.length).toBe(size);
});
