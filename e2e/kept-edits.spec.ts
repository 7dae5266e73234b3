import { copyFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { archiveOf, drop, pathsOf, readFile } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { App, expect, test } from './support/app';
import { countKeptSets } from './support/kept-edits';

const FILES = { 'a.txt': 'A', 'b.txt': 'B', 'c.txt': 'C' };

const grfOnDisk = async (app: App) => app.write({ 'data.grf': await archiveOf('grf-200', FILES) });
const stored = (app: App) => expect(app.page.getByText('Keeping the edits')).toHaveCount(0);
const offers = (app: App) => app.page.getByText(/has unsaved edits/);

async function rename(app: App, from: string, to: string) {
  await app.row(from).click();
  await app.page.keyboard.press('F2');
  await app.page.getByLabel('New path').fill(to);
  await app.page.keyboard.press('Enter');
  await expect(app.row(to)).toBeVisible();
}

async function replace(app: App, name: string, content: string | Uint8Array) {
  await app.row(name).click();
  const chooser = app.page.waitForEvent('filechooser');
  await app.choose('More for this file', 'Replace with');
  await (await chooser).setFiles(app.write({ [`new/${name}`]: content }));
  await expect(app.row(name).getByRole('img', { name: 'Edited' })).toBeVisible();
}

async function reload(app: App, paths?: string[]) {
  await stored(app);
  await app.page.reload();
  if (!paths) return;
  await app.open(paths);
  await expect(app.tree).toBeVisible();
}

async function save(app: App) {
  await app.button('Save…').click();
  return (await app.download(app.button('Save'))).bytes;
}

async function savedTexts(app: App) {
  const { catalog } = await drop({ 'saved.grf': await save(app) });
  const texts = Array.from(catalog.files, async (file) => Buffer.from(await readFile(catalog, file)).toString());
  return Object.fromEntries((await Promise.all(texts)).map((text, index) => [pathsOf(catalog)[index], text]));
}

test("a tab cannot take another's edits, and Discard asks first", async ({ app, page, appUrl }) => {
  const paths = await grfOnDisk(app);
  await app.open(paths);
  await rename(app, 'a.txt', 'x.txt');
  await stored(app);
  const other = new App(await page.context().newPage(), dirname(paths[0]));
  await other.page.goto(appUrl);
  await other.open(paths);
  await expect(offers(other)).toContainText('open in another tab');
  await expect(other.button(/Restore|Discard/)).toHaveCount(0);

  await rename(app, 'b.txt', 'y.txt');
  await stored(app);
  await page.close();
  await other.button('Discard').click();
  await expect(offers(other)).toContainText('2 entries');
  await other.button('Keep them').click();
  await other.button('Discard').click();
  expect(await other.page.evaluate(countKeptSets)).toBe(1);
  await other.button('Discard for good').click();
  await expect(offers(other)).toHaveCount(0);
  expect(await other.page.evaluate(countKeptSets)).toBe(0);
});

test('every set is offered, also on the empty page, and sets combine', async ({ app, page }) => {
  const paths = await grfOnDisk(app);
  await app.open(paths);
  await replace(app, 'a.txt', 'first visit');
  await reload(app, paths);
  await rename(app, 'a.txt', 'x.txt');
  await rename(app, 'b.txt', 'y.txt');
  await reload(app);
  await expect(offers(app)).toHaveText([/^data\.grf .* 2 entries, from .*\d/, /^data\.grf .* 1 entry, from .*\d/]);
  await app.open(paths);
  await app.button('Restore').first().click();
  await expect(offers(app)).toHaveCount(1);
  await app.button('Restore').click();
  await expect(offers(app)).toHaveCount(0);
  expect(await page.evaluate(countKeptSets)).toBe(1);
  await reload(app, paths);
  await app.button('Restore').click();
  await expect(app.row('y.txt')).toBeVisible();
  expect(await savedTexts(app)).toEqual({ 'x.txt': 'first visit', 'y.txt': 'B', 'c.txt': 'C' });
});

test('a new archive comes back with its many files, which no other is offered', async ({ app, page }) => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`mod/${index}.txt`, `${index}`]));
  async function start(name: string, button: string) {
    await app.choose('Open', 'A new archive');
    await page.getByLabel('Kind').selectOption('grf-200');
    await page.getByLabel('File name').fill(name);
    await page.getByRole('dialog').getByRole('button', { name: button }).click();
  }
  const [first] = app.write(files);
  const chooser = page.waitForEvent('filechooser');
  await start('mine.grf', 'From a folder…');
  await (await chooser).setFiles(dirname(first));
  await page.getByRole('dialog').locator('button.primary').click();
  await expect(app.status).toContainText('300 files');
  await reload(app);
  await start('other.grf', 'empty');
  await expect(app.status).toContainText('0 files');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('Show all kept edits');
  await page.getByRole('option', { name: /^Show all kept edits/ }).click();
  await expect(page.getByRole('dialog')).toContainText('mine.grf has unsaved edits to 300 entries');
  await expect(offers(app)).toHaveCount(1);
  await app.button('Restore').click();
  await expect(app.status).toContainText('300 files');
  await page.keyboard.press('Escape');
  expect(Object.values(await savedTexts(app)).sort()).toEqual(Object.values(files).sort());
});

test('edits made after a save are restored to the saved file once it has replaced the original', async ({ app }) => {
  const paths = await grfOnDisk(app);
  await app.open(paths);
  await rename(app, 'a.txt', 'x.txt');
  await app.row('b.txt').click();
  await app.page.keyboard.press('Delete');
  await expect(app.row('b.txt')).toHaveCount(0);
  const [saved] = app.write({ 'saved.grf': await save(app) });
  await rename(app, 'x.txt', 'z.txt');
  await replace(app, 'c.txt', 'later');
  copyFileSync(saved, paths[0]);
  await reload(app, paths);
  await app.button('Restore').click();
  await expect(app.row('z.txt')).toBeVisible();
  expect(await savedTexts(app)).toEqual({ 'z.txt': 'A', 'c.txt': 'later' });
});

test('a file that storage has no room for is told of and guarded, and later edits are kept', async ({ app, page }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1_000_000 });
  const paths = await grfOnDisk(app);
  await app.open(paths);
  await replace(app, 'a.txt', new Uint8Array(5_000_000));
  await expect(app.alert).toContainText("1 entry of data.grf could not be kept in the browser's storage: it is full");
  await rename(app, 'b.txt', 'y.txt');
  await app.button('Close data.grf').click();
  await app.button('Keep it open').click();
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await reload(app, paths);
  expect(await asked).toBe('beforeunload');
  await app.button('Restore').click();
  await expect(app.row('y.txt')).toBeVisible();
});

test('storing is shown, and a reload asks until it has ended', async ({ app, page }) => {
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await app.open(await grfOnDisk(app));
  await rename(app, 'a.txt', 'x.txt');
  await stored(app);
  // A transaction that goes on and on makes the worker's wait.
  await page.evaluate(async () => {
    const request = indexedDB.open('rummage-edits');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const sets = request.result.transaction('sets', 'readwrite').objectStore('sets');
    const goOn = () => location.hash === '#end' || sets.count().addEventListener('success', goOn);
    goOn();
  });
  await rename(app, 'b.txt', 'y.txt');
  await expect(page.getByText('Keeping the edits')).toBeVisible();
  expect(await wouldAsk()).toBe(true);
  await page.evaluate(() => history.replaceState(history.state, '', '#end'));
  await stored(app);
  expect(await wouldAsk()).toBe(false);
});

test('the edits of a file that another program has changed can be downloaded', async ({ app }) => {
  await app.open(await grfOnDisk(app));
  await replace(app, 'a.txt', 'first');
  await rename(app, 'b.txt', 'y.txt');
  await reload(app);
  const zip = await readZip((await app.download(app.button('Export as ZIP'))).bytes);
  expect(Object.fromEntries([...zip].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]))).toEqual({
    'a.txt': 'first',
    'rummage-report.txt': 'Renamed: b.txt to y.txt\n',
  });
  await expect(offers(app)).toHaveText(/:\d\d:\d\d/);
  await app.button('Discard').click();
  await app.page.keyboard.press('Escape');
  await expect(app.button('Export as ZIP')).toBeVisible();
});

test('typing over a selection breaks no policy, and a stopped export adds no leftovers', async ({ app, page }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.lua': 'local a = "one"\nlocal b = 2\n' }) });
  await app.row('a.lua').click();
  await app.button('Edit').click();
  await expect(app.view.locator('.cm-content[contenteditable=true]')).toBeFocused();
  await page.keyboard.press('Control+A');
  await page.keyboard.type('new');
  await expect(app.view.locator('.cm-content')).toHaveText('new');
  const leftover = `${crypto.randomUUID()}.unfinished`;
  const [file] = app.write({ 'more/b.txt': 'B', [`more/${leftover}`]: 'half' });
  const box = await app.tree.boundingBox();
  await app.drop([dirname(file)], { x: 100, y: (box?.y ?? 0) + 200 });
  await expect(page.getByRole('note')).toContainText(`${leftover} was left out`);
  await expect(page.getByText('Added or replaced 1 file')).toBeVisible();
});
