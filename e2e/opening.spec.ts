import { utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { palFile, sprFile } from '../src/testing/asset-files';
import { mpqOf, withoutListfile } from '../src/testing/mpq';
import { archiveOf } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';
import { countKeptSets } from './support/kept-edits';

const grfOf = (files: Record<string, Uint8Array<ArrayBuffer> | string>) => archiveOf('grf-200', files);
const layersOf = (app: App) => app.page.getByRole('list', { name: 'Layers' }).getByRole('listitem');
const stacksOf = (app: App) => app.page.getByRole('list', { name: 'Stacks' }).locator('> li');

async function dropOnRow(app: App, paths: string[], row: string) {
  const { y } = await app.row(row).boundingBox();
  await app.drop(paths, { x: 100, y: y + 10 });
}

test('a sample is labelled, opens once on a double click, and stays apart from a real archive', async ({ app }) => {
  await app.button('Try a sample MPQ').evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await expect(stacksOf(app).first()).toContainText('sample');
  await app.open({ 'real.mpq': await mpqOf({ 'real.txt': 'real' }) });
  await expect(app.row('real.txt')).toBeVisible();
  await expect(layersOf(app)).toHaveText([/real\.mpq/]);
  await expect(stacksOf(app)).toHaveCount(2);
});

test('a folder dropped again doubles nothing, and an archive that has changed replaces its layer', async ({
  app,
  page,
}) => {
  const [ini] = app.write({
    'RO/DATA.INI': '[Data]\n0=server.grf\n1=data.grf',
    'RO/data.grf': await grfOf({ 'data/a.txt': 'official' }),
    'RO/server.grf': await grfOf({ 'data/a.txt': 'before' }),
    'RO/System/b.txt': 'loose',
  });
  await app.drop([dirname(ini)]);
  await expect(app.status).toContainText('2 files');
  await dropOnRow(app, [dirname(ini)], 'data');
  await expect(page.getByText('Open already: 2 archives')).toBeVisible();

  await app.open({ 'RO/server.grf': await grfOf({ 'data/a.txt': 'after the change' }) });
  await expect(page.getByText('Read again after a change on disk: server.grf')).toBeVisible();
  await expect(layersOf(app)).toHaveText([/System/, /server\.grf/, /data\.grf/]);
  await app.select('data/a.txt');
  await expect(app.view).toContainText('after the change');
});

test('an archive of a game folder that does not open stays listed until it is dismissed', async ({ app }) => {
  const [path] = app.write({ 'RO/data.grf': await grfOf({ 'a.txt': 'a' }), 'RO/server.grf': '' });
  await app.drop([dirname(path)]);
  await expect(app.alert).toContainText('RO/server.grf: the file is empty');
  await expect(layersOf(app)).toHaveText([/data\.grf/, /server\.grf.*not opened/]);
  await app.button('Forget server.grf').click();
  await expect(layersOf(app)).toHaveCount(1);
});

test('a listfile or DATA.INI that lands on the tree is used, and not added', async ({ app }) => {
  await app.open({ 'a.mpq': withoutListfile(await mpqOf({ 'unguessable.txt': 'text' })) });
  await expect(app.rows.first()).toBeVisible();
  await app.drop(app.write({ 'Some Game.txt': 'other\\a.blp\r\nunguessable.txt\r\n' }), { x: 100, y: 500 });
  await expect(app.row('unguessable.txt')).toBeVisible();

  await app.open({ 'a.grf': await grfOf({ 'a.txt': 'a' }), 'b.grf': await grfOf({ 'b.txt': 'b' }) });
  await expect(layersOf(app)).toHaveText([/b\.grf/, /a\.grf/]);
  await dropOnRow(app, app.write({ 'DATA.INI': '[Data]\n0=a.grf\n1=b.grf' }), 'a.txt');
  await expect(layersOf(app)).toHaveText([/a\.grf/, /b\.grf/]);
  await expect(app.status).toContainText('2 files');
});

test('a palette dropped beside a GRF is offered for its sprites', async ({ app, page }) => {
  const colours = palFile([255, 0, 255], [1, 2, 3]);
  const sprite = sprFile([[1, 1, [1]]], [], colours);
  await app.open({ 'data.grf': await grfOf({ 'data/orc.spr': sprite, 'data/orc_1.pal': colours }) });
  await expect(app.status).toContainText('2 files');
  await app.open({ 'mine.pal': palFile([255, 0, 255], [9, 9, 9]) });
  await expect(app.status).toContainText('3 files');
  await app.select('data/orc.spr');
  await page.getByLabel('Palette').selectOption('mine.pal');
  await expect(page.getByLabel('Palette')).toHaveValue('mine.pal');
  await expect(app.alert).toHaveCount(0);
});

test('folders and renamed files land where they belong, which is shown first', async ({ app, page }) => {
  const [a] = app.write({ 'data/a.txt': 'a', 'data/texture/b.txt': 'b' });
  await app.choose('Open', 'A new archive');
  await page.getByLabel('Kind').selectOption('grf-200');
  const chooser = page.waitForEvent('filechooser');
  await app.button('From a folder…').click();
  await (await chooser).setFiles(dirname(a));
  await expect(page.getByLabel('Put the contents of data in')).toHaveValue('data/');
  await app.button('Add').click();
  await expect(app.status).toContainText('2 files');

  app.write({ 'data/c.txt': 'c' });
  await dropOnRow(app, [dirname(a)], 'data');
  await expect(page.getByRole('dialog')).toContainText('3 files: 1 new, 2 at a path that exists');
  await app.button('Add').click();
  await expect(app.status).toContainText('3 files');

  await app.select('data/c.txt');
  await page.keyboard.press('F2');
  await page.getByLabel('New path').fill('data/texture/');
  await expect(page.getByRole('dialog')).toContainText('It becomes data/texture/c.txt');
  await page.keyboard.press('Enter');
  // The filter takes no typing until the dialog has closed.
  await expect(page.getByRole('dialog')).toBeHidden();
  await app.select('data/texture/c.txt');
});

commandTest(
  'pack keeps data in the names, and a game folder is read past an archive that does not open',
  ({ shell }) => {
    shell.write({ 'data/texture/a.txt': 'a', 'RO/server.grf': '', 'RO/System/b.txt': 'b' });
    expect(shell.run('pack', 'data', '--out', 'RO/data.grf').status).toBe(0);
    const listed = shell.run('list', 'RO', '--json');
    expect(
      listed
        .json()
        .map(({ path }) => path)
        .sort(),
    ).toEqual(['System/b.txt', 'data/texture/a.txt']);
    expect(listed.stderr).toContain('server.grf: the file is empty');
    expect(listed.status).toBe(1);
  },
);

test('Cancel stops the opening of many archives', async ({ app, page }) => {
  const bytes = await grfOf({ 'a.txt': 'a' });
  const paths = app.write(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`${index}.grf`, bytes])));
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  // A slow disk, so that the opening is still going on when Cancel is clicked.
  for (const worker of page.workers())
    await worker.evaluate(() => {
      const read = Blob.prototype.arrayBuffer;
      Blob.prototype.arrayBuffer = async function () {
        await new Promise((resolve) => setTimeout(resolve, 100));
        return read.call(this);
      };
    });
  await app.open(paths);
  await app.button(/^Cancel/).click();
  await app.open({ 'last.grf': bytes });
  await expect(layersOf(app)).toHaveText([/last\.grf/]);
});

test('the edits of an archive that has changed on disk stay kept when it is opened again', async ({ app, page }) => {
  await app.open({ 'a.grf': await grfOf({ 'a.txt': 'a', 'b.txt': 'b' }) });
  await app.row('b.txt').click();
  await page.keyboard.press('Delete');
  await expect.poll(() => page.evaluate(countKeptSets)).toBe(1);
  await app.open({ 'a.grf': await grfOf({ 'a.txt': 'changed', 'b.txt': 'b', 'c.txt': 'c' }) });
  await expect(app.rows).toHaveCount(3);
  await expect(page.getByText('The old a.grf is closed')).toBeVisible();
  expect(await page.evaluate(countKeptSets)).toBe(1);
});

test('an entry of an archive that has changed on disk says so once, and offers to open it', async ({ app, page }) => {
  const [path] = app.write({ 'a.grf': await grfOf({ 'a.txt': 'a', 'b.txt': 'old' }) });
  await app.open([path]);
  await expect(app.row('b.txt')).toBeVisible();
  app.write({ 'a.grf': await grfOf({ 'a.txt': 'a', 'b.txt': 'new and longer' }) });
  // Chromium compares only the dates, and roughly.
  utimesSync(path, 1, 1);
  await app.row('b.txt').click();
  await expect(app.alert).toContainText('changed, moved or locked');
  await expect(app.tab('Hex')).toBeHidden();
  const chooser = page.waitForEvent('filechooser');
  await app.button('Open the archive…').click();
  await (await chooser).setFiles(path);
  await expect(app.status).toContainText('2 files');
  await expect(app.row('b.txt')).toHaveAccessibleDescription('14 B');
  await expect(app.alert).toBeHidden();
  await app.row('b.txt').click();
  await expect(app.view).toContainText('new and longer');
  await app.button('Edit').click();
  await expect(app.view).toContainText(/Editing as \w+ \(/);
});
