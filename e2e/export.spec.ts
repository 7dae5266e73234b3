import { rmSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { sha256 } from '../src/testing/corpus';
import { noise, prose } from '../src/testing/random';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { expect, test } from './support/app';

const FILES = { 'art/a.txt': 'A', 'art/b.txt': 'B', 'music/c.ogg': 'C', 'y.txt': 'Y', 'z.txt': 'Z' };

/** The pickers cannot be clicked in a test, so they answer with the browser's private folder. */
const answerPickers = (page: Page) =>
  page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('picked', { create: true });
    Object.assign(window, {
      showDirectoryPicker: async () => folder,
      showSaveFilePicker: ({ suggestedName }) => folder.getFileHandle(suggestedName, { create: true }),
    });
  });

const pickedFiles = (page: Page) =>
  page.evaluate(async () => {
    const found: Record<string, number[]> = {};
    const pending = [['', await (await navigator.storage.getDirectory()).getDirectoryHandle('picked')]];
    for (const [prefix, folder] of pending) {
      for await (const [name, handle] of folder) {
        if (handle.kind === 'directory') pending.push([`${prefix}${name}/`, handle]);
        else found[prefix + name] = [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
      }
    }
    return found;
  });

test('a selection, a folder and the matches of a filter each export as a ZIP', async ({ app }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', FILES) });
  const exported = async (item: string) =>
    [...(await readZip((await app.download(() => app.choose('Export options', item))).bytes)).keys()].sort();

  await app.row('art').click();
  expect(await exported('This folder')).toEqual(['art/a.txt', 'art/b.txt']);
  await app.row('b.txt').click();
  await app.row('music').click({ modifiers: ['Shift'] });
  await app.row('z.txt').click({ modifiers: ['ControlOrMeta'] });
  await expect(app.status).toContainText('3 selected');
  expect(await exported('3 selected items')).toEqual(['art/b.txt', 'music/c.ogg', 'z.txt']);
  await app.filter.fill('?.txt');
  expect(await exported("The filter's matches")).toEqual(['y.txt', 'z.txt']);
});

test('the save picker gets the ZIP, and a folder with files in it gets a new folder', async ({ app, page }) => {
  await answerPickers(page);
  await app.open({ 'a.grf': await archiveOf('grf-200', { ...FILES, 'art/link.lnk': 'L' }) });
  await app.button('Export all').click();
  await expect(page.getByText('Exported 6 files')).toBeVisible();
  expect((await readZip(Uint8Array.from((await pickedFiles(page))['a.zip']))).size).toBe(6);

  await app.choose('Export options', 'Everything…');
  await expect(app.view.getByRole('row', { name: /link\.lnk/ })).toContainText('Renamed to art/link.lnk_');
  const files = await pickedFiles(page);
  expect(Object.keys(files).sort()).toEqual(
    ['a.zip', 'a/art/link.lnk_', 'a/rummage-report.txt', ...Object.keys(FILES).map((path) => `a/${path}`)].sort(),
  );
  expect(files['a/music/c.ogg']).toEqual([...new TextEncoder().encode('C')]);
});

test('Cancel and a full disk each end an export without leaving a file', async ({ app, page }) => {
  await app.open({
    'a.grf': await archiveOf('grf-200', { a: prose(3_000_000), b: prose(3_000_000), c: prose(3_000_000) }),
  });
  const pickerWhoseWrites = (behaviour: 'crawl' | 'fail') =>
    page.evaluate((behaviour) => {
      const log: string[] = [];
      const writable = {
        write: () =>
          behaviour === 'crawl'
            ? new Promise((resolve) => setTimeout(resolve, 1500))
            : Promise.reject(new DOMException('', 'QuotaExceededError')),
        close: async () => log.push('closed'),
        abort: async () => log.push('aborted'),
      };
      const handle = { createWritable: async () => writable, remove: async () => log.push('removed') };
      Object.assign(window, { log, showSaveFilePicker: async () => handle });
    }, behaviour);

  await pickerWhoseWrites('crawl');
  await app.button('Export all').click();
  await app.button('Cancel').click();
  await expect.poll(() => page.evaluate('log')).toEqual(['aborted', 'removed']);
  await expect(app.alert).toHaveCount(0);

  await pickerWhoseWrites('fail');
  await app.button('Export all').click();
  await expect(app.alert).toContainText(/a\.zip could not be written: the disk.* is full/);
  expect(await page.evaluate('log')).toEqual(['aborted', 'removed']);
});

test('without a picker, a large export goes through storage and arrives whole', async ({ app, page }) => {
  const block = noise(2 ** 20);
  const large = new Uint8Array(80 * 2 ** 20);
  for (let at = 0; at < large.length; at += 16 * block.length) large.set(block, at);
  await app.open({ 'a.arc': await archiveOf('arc-grim-dawn', { 'one.bin': large, 'two.bin': large }) });
  const members = await app.exportAll();
  expect([...members.values()].map(sha256)).toEqual([sha256(large), sha256(large)]);

  const scratchFiles = () =>
    page.evaluate(async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('downloads');
      return (await Array.fromAsync(folder.keys())).length;
    });
  expect(await scratchFiles()).toBe(1);
  await page.reload();
  await expect.poll(scratchFiles).toBe(0);
});

test('a file that vanishes in mid-export gives a message, and no download', async ({ app, page }) => {
  const files = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => [`${seed}.bin`, noise(600_000, seed)]));
  const [path] = app.write({ 'a.grf': await archiveOf('grf-200', files) });
  await app.open([path]);
  await page.exposeFunction('vanish', () => rmSync(path, { force: true }));
  await page.evaluate(() => {
    const log: string[] = [];
    const writable = {
      write: () => window.vanish(),
      close: async () => log.push('closed'),
      abort: async () => log.push('aborted'),
    };
    Object.assign(window, { log, showSaveFilePicker: async () => ({ createWritable: async () => writable }) });
  });
  await app.button('Export all').click();
  await expect(app.alert).toContainText(/a\.grf: the file was changed, moved or locked on disk/);
  expect(await page.evaluate('log')).toEqual(['aborted']);
});

test('a refused permission gives a message', async ({ app, page }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', FILES) });
  await page.evaluate(() => {
    const createWritable = () => Promise.reject(new DOMException('', 'NotAllowedError'));
    Object.assign(window, { showSaveFilePicker: async () => ({ createWritable }) });
  });
  await app.button('Export all').click();
  await expect(app.alert).toContainText('a.zip could not be written: the browser was not given permission');
});
