import { encode as encodePng } from 'fast-png';
import { utf8 } from '../src/bytes/arrays';
import { palFile, sprFile } from '../src/testing/asset-files';
import { firstBitmap } from '../src/testing/assets';
import { archiveOf } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';

const RGBA = Uint8Array.of(10, 20, 30, 255, 0, 0, 0, 0, 40, 50, 60, 255);
const PNG = encodePng({ width: 3, height: 1, data: RGBA });

async function pick(app: App, press: () => Promise<void>) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), press()]);
  await chooser.setFiles(app.write({ 'icon.png': PNG }));
}

test("an added PNG takes the game's format, unless the user keeps it", async ({ app }) => {
  await app.open({ 'Items.arc': await archiveOf('arc-grim-dawn', { 'a.txt': utf8('a'), 'b.txt': utf8('b') }) });
  await pick(app, () => app.choose('More for this folder', 'Add files here…'));
  await expect(app.row('icon.tex')).toBeVisible();
  await app.row('icon.tex').click();
  await expect(app.view.getByRole('heading', { name: 'icon.tex' })).toBeVisible();
  expect((await firstBitmap((await app.download()).bytes)).rgba).toEqual(RGBA);
  await app.button('Keep as PNG').click();
  await expect(app.row('icon.png')).toBeVisible();
  await expect(app.row('icon.tex')).toHaveCount(0);
});

test('a PNG replaces the frame of a sprite that is shown', async ({ app }) => {
  const sprite = sprFile(
    [
      [1, 1, [1]],
      [1, 1, [1]],
    ],
    [],
    palFile([1, 2, 3]),
  );
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'data/a.spr': sprite }) });
  await app.button('Next frame').click();
  await pick(app, () => app.button('Replace frame…').click());
  await expect(app.view).toContainText('3 × 1');
  await app.button('Previous frame').click();
  await expect(app.view).toContainText('1 × 1');
});
