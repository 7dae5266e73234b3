import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { archiveOf } from '../src/testing/workspace';
import { App, expect, test } from './support/app';
import { FIRST_LOAD_BUDGET_KB, firstScripts, kilobytesOf } from './support/first-load';
import { serveBuild } from './support/serve';

const BUILD = process.env.RUMMAGE_DIST ?? 'dist';
const FILES = { 'a.txt': 'first', 'b.txt': 'second' };

const untilKept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it can be installed, and works when its server is gone', async ({ page }) => {
    const server = await serveBuild();
    await page.goto(server.url);
    await untilKept(page);
    const session = await page.context().newCDPSession(page);
    const { errors, data } = await session.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    expect(Object.values(JSON.parse(data).file_handlers[0].accept).flat()).toEqual(
      expect.arrayContaining(['.arz', '.arc', '.grf', '.thor', '.rgz', '.mpq', '.w3x']),
    );
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    const kept = await page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => new URL(url).pathname.split('/').at(-1));
    });
    expect(kept).toEqual(expect.arrayContaining(readdirSync(join(BUILD, 'assets'))));

    server.close();
    for (const sample of ['ARZ', 'GRF']) {
      await page.getByRole('button', { name: `Try a sample ${sample}` }).click();
      await page.getByRole('button', { name: 'Verify' }).click();
      await expect(page.getByRole('main')).toContainText('every checksum matches');
      await page.goto(`${server.url}?from=somewhere`);
    }
  });

  test('the update waits to be asked for, and for other tabs, and loses no edits', async ({ page }, testInfo) => {
    const site = testInfo.outputPath('site');
    cpSync(BUILD, site, { recursive: true });
    const server = await serveBuild(site);
    const app = new App(page, testInfo.outputDir);
    const paths = app.write({ 'data.grf': await archiveOf('grf-200', FILES) });
    await page.goto(server.url);
    await untilKept(page);
    const other = await page.context().newPage();
    await other.goto(server.url);

    // The server has noted each file's length, so the newer version keeps them.
    const change = (name: string, from: string | RegExp, to: string) =>
      writeFileSync(join(site, name), readFileSync(join(site, name), 'utf8').replace(from, to));
    change('index.html', '<title>Rummage', '<title>Renewed');
    change('sw.js', /(?<=index\.html",revision:")\w{7}/, 'renewed');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(app.button('Update and reload')).toBeVisible();

    await app.open(paths);
    await app.row('b.txt').click();
    await expect(app.view).toContainText('second');
    await page.keyboard.press('Delete');
    await expect(app.row('b.txt')).toHaveCount(0);
    await app.button('Update and reload').click();
    await expect(app.alert).toContainText('open in another tab');

    // The order in which the page may learn of the two, when the click follows the closing at once.
    await app.button('Update and reload').click();
    await other.close();
    await expect(page).toHaveTitle('Renewed');
    await app.open(paths);
    await app.button('Restore').click();
    await expect(app.status).toContainText('1 of 1 files');
    server.close();
  });
});

/** Plays the desktop, which hands over the folder `game` and then its `data.grf`. */
async function launchFolderAndFile(page: Page) {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'launchQueue', {
      value: { setConsumer: (launch) => Object.assign(window, { launch }) },
    }),
  );
  await page.reload();
  await page.evaluate(
    async (bytes) => {
      const game = await (await navigator.storage.getDirectory()).getDirectoryHandle('game', { create: true });
      const file = await game.getFileHandle('data.grf', { create: true });
      await new Blob([Uint8Array.from(bytes)]).stream().pipeTo(await file.createWritable());
      await window.launch({ files: [game] });
      await window.launch({ files: [file] });
    },
    [...(await archiveOf('grf-200', FILES))],
  );
}

test('what the desktop hands over is opened, offered again, and can be forgotten', async ({ app, page }) => {
  await launchFolderAndFile(page);
  await expect(app.row('a.txt')).toBeVisible();

  await page.reload();
  await app.button('game').click();
  await expect(app.status).toContainText('2 files');

  await page.evaluate(async () => (await navigator.storage.getDirectory()).removeEntry('game', { recursive: true }));
  await page.reload();
  await app.button('data.grf').click();
  await expect(app.alert).toContainText('data.grf: it has been moved or deleted');
  await app.button('Forget data.grf').click();
  await expect(app.button('data.grf')).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole('region', { name: 'Recent' }).getByRole('listitem')).toHaveText(['game']);
});

test('on Windows, a folder from Recent says that its DATA.INI is hidden', async ({ app, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'userAgent', { value: 'Windows' }));
  await launchFolderAndFile(page);
  await page.reload();
  await app.button('game').click();
  await expect(app.row('a.txt')).toBeVisible();
  await expect(app.alert).toContainText('hides .ini files such as DATA.INI');
});

test('dropped files are offered again, once each, and no handle is asked for a folder', async ({ app, page }) => {
  const archive = await archiveOf('grf-200', FILES);
  const [path, other] = app.write({ 'game/data.grf': archive, 'other.grf': archive });
  await page.addInitScript(() => {
    const ask = DataTransferItem.prototype.getAsFileSystemHandle;
    DataTransferItem.prototype.getAsFileSystemHandle = function () {
      if (this.webkitGetAsEntry().isDirectory) console.error('The handle of a folder was asked for');
      return ask.call(this);
    };
  });
  await page.reload();
  const recent = page.getByRole('region', { name: 'Recent' }).getByRole('listitem');
  for (const [dropped, expected] of [
    [path, ['data.grf']],
    [dirname(path), ['data.grf']],
    [other, ['other.grf', 'data.grf']],
    [path, ['data.grf', 'other.grf']],
  ]) {
    await app.drop([dropped]);
    await app.row('a.txt').click();
    await expect(app.view).toContainText('first');
    await page.reload();
    await expect(recent).toHaveText(expected);
  }
});

test('a browser that is too old is told which ones will do', async ({ app, page }) => {
  const notice = page.getByText(/too old for Rummage.*Safari 17\.5/);
  await expect(notice).toBeHidden();
  await page.addInitScript(() => delete AbortSignal.any);
  await page.reload();
  await expect(notice).toBeInViewport();
  await expect(app.button('Try a sample GRF')).toHaveCount(0);
});

test('the scripts of the first load stay within their budget', async ({ app: { page } }) => {
  expect(await kilobytesOf(page, await firstScripts(page))).toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
});
