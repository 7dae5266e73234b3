import { readFileSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { writeToMemory } from '../src/bytes/target';
import { writeGrf } from '../src/testing/grf-writer';
import { archiveOf, drop, pathsOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { expect, test } from './support/app';
import { FirefoxApp, firefoxProgram } from './support/firefox';
import { countKeptSets } from './support/kept-edits';
import { serveBuild } from './support/serve';

/** More pixels of rows than Firefox lets an element have. */
const LONG_LIST = 800_000;

test.skip(!firefoxProgram, 'Firefox is not on the PATH');

test('the main jobs can be done in Firefox', async ({ appUrl }, testInfo) => {
  test.slow();
  const app = await FirefoxApp.launch(testInfo.outputPath('downloads'));
  const { page } = app;
  const job = (title: string, steps: () => Promise<unknown>) =>
    test.step(title, () => app.startAfresh(appUrl).then(steps));
  const onDisk = (name: string, bytes: Uint8Array) => {
    writeFileSync(testInfo.outputPath(name), bytes);
    return testInfo.outputPath(name);
  };
  const sample = async (kind: string) => {
    await app.click('button', `Try a sample ${kind}`);
    await app.find('[role=treeitem]');
  };
  const downloaded = async (name: string) => new Uint8Array(readFileSync(await app.downloaded(name)));

  try {
    await job('a record and a query, in an ARZ with its ARCs', async () => {
      await sample('ARZ');
      await app.select('records/items/weapons/swords/ember_sword04.dbr');
      await app.find('main [role=row]', 'Emberbrand of the Drowned King');
      await app.click('header button', 'Query');
      await app.fill('[role=combobox][aria-label=Query]', 'offensivePhysicalMax:210');
      await page.keyboard.press('Enter');
      await app.find('[role=gridcell]', 'ember_sword04');
    });

    await job('a picture, a text and a search, in MPQs', async () => {
      await sample('MPQ');
      await app.select('Textures/Emblems/EmberWitch.blp');
      await page.waitForFunction(() => {
        const shown = document.querySelector<HTMLCanvasElement>('main canvas');
        if (!shown?.width) return false;
        const copy = new OffscreenCanvas(shown.width, shown.height).getContext('2d');
        copy.drawImage(shown, 0, 0);
        return new Set(new Uint32Array(copy.getImageData(0, 0, shown.width, shown.height).data.buffer)).size > 10;
      });
      await app.click('header button', 'Search');
      await app.fill('[aria-label="Search contents"]', 'ember witch');
      await page.keyboard.press('Enter');
      await app.find('[aria-label=Hits] [role=treeitem]', 'UnitStrings.txt');
    });

    await job('browse, download, export, edit and save a GRF under a THOR and an RGZ', async () => {
      await app.open(
        onDisk('data.grf', await archiveOf('grf-200', { 'data/몬스터/orc.txt': 'an orc', 'data/old.txt': 'old' })),
        onDisk('patch.thor', await archiveOf('thor', { 'data/patched.txt': 'patched' })),
        onDisk('patch.rgz', await archiveOf('rgz', { 'notice.txt': 'notice' })),
      );
      await app.find('[role=status]', '4 files');
      await app.select('data/몬스터/orc.txt');
      await app.find('main *', 'an orc');
      await app.click('button', 'Download');
      expect(Buffer.from(await downloaded('orc.txt')).toString()).toBe('an orc');
      await app.click('button', 'Export all');
      const zip = await readZip(await downloaded('Ragnarok Online.zip'));
      expect([...zip.values()].map((bytes) => Buffer.from(bytes).toString()).sort()).toEqual([
        'an orc',
        'notice',
        'old',
        'patched',
      ]);
    });

    await job('an edit survives a reload, and is saved', async () => {
      const path = testInfo.outputPath('data.grf');
      await app.open(path);
      await app.click('[role=treeitem]', 'old.txt');
      await page.keyboard.press('F2');
      await app.fill('dialog input', 'new.txt');
      await page.keyboard.press('Enter');
      await app.find('[role=treeitem]', 'new.txt');
      await expect.poll(() => page.evaluate(countKeptSets)).toBe(1);
      await page.reload();
      await app.open(path);
      await app.click('button', 'Restore');
      await app.find('[role=treeitem]', 'new.txt');
      await app.click('button', 'Save…');
      await app.click('dialog button.primary', 'Save');
      const { catalog } = await drop({ 'saved.grf': await downloaded('data-edited.grf') });
      expect(pathsOf(catalog).sort()).toEqual(['data/몬스터/orc.txt', 'new.txt']);
    });

    await job('the last row of a long list', async () => {
      const packed = deflateSync('x');
      const files = Array.from({ length: LONG_LIST }, (_, index) => ({ path: `f${index}`, packed, size: 1 }));
      const deflate = (table: Uint8Array) => deflateSync(table, { level: 1 });
      await app.open(onDisk('long.grf', await writeToMemory((target) => writeGrf(target, files, { deflate }))));
      await (await app.find('[role=tree]')).evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
      expect(await (await app.find('[role=treeitem]', `f${LONG_LIST - 1}`)).isIntersectingViewport()).toBe(true);
    });
    expect(app.faults).toEqual([]);
  } finally {
    await app.browser.close();
  }
});

test('Firefox does a job when the server is gone', async ({}, testInfo) => {
  const server = await serveBuild();
  const app = await FirefoxApp.launch(testInfo.outputPath('downloads'));
  const { page } = app;
  try {
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', { timeout: 40_000 });
    server.close();
    await page.reload();
    await app.click('button', 'Try a sample GRF');
    await app.click('button', 'Verify');
    await app.find('main', 'every checksum matches');
  } finally {
    await app.browser.close();
  }
});
