import { readFileSync } from 'node:fs';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { expect, test } from './support/app';

test('ADPCM plays, the volume outlives a reload, and the guide opens at the view', async ({ app, page }) => {
  const sound = { 'a.wav': readFileSync('src/assets/sound/fixtures/ms-stereo.wav') };
  await app.open(sound);
  await expect(page.getByLabel('Waveform of channel 2')).toBeVisible();
  await page.getByLabel('Volume').fill('0.25');
  await page.reload();
  await app.open(sound);
  await expect(page.locator('audio')).toHaveJSProperty('volume', 0.25);
  await expect(app.view).toContainText('/ 0:00.12');

  await app.button('Guide').click();
  const guide = page.getByRole('dialog', { name: 'Guide' });
  await expect(guide.getByRole('heading', { name: 'Sound' })).toBeInViewport();
  await guide.getByRole('navigation').getByText('Making a mod').click();
  await expect(guide.getByRole('img').first()).toHaveJSProperty('naturalWidth', 1280);
  await guide.getByRole('article').getByRole('button', { name: 'kept' }).press('Enter');
  await expect(guide.getByRole('heading', { name: 'Kept edits' })).toBeInViewport();
});

test("the palette has the view's menus, exports can be Western, and no match exports nothing", async ({
  app,
  page,
}) => {
  const run = async (typed: string) => {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox', { name: 'Path, name or action' }).fill(typed);
    await page.keyboard.press('Enter');
  };
  await app.open({ 'a.grf': await archiveOf('grf-300', { 'data/몬스터.txt': 'a', 'data/b.txt': 'b' }) });
  await expect(app.button('More for this folder')).toBeVisible();
  const zip = await readZip((await app.download(() => run('zip western'))).bytes);
  expect([...zip.keys()].sort()).toEqual(['data/b.txt', 'data/¸ó½ºÅÍ.txt']);
  await app.select('data/몬스터.txt');
  expect((await app.download(() => run('download western'))).name).toBe('¸ó½ºÅÍ.txt');

  await app.filter.fill('nothing');
  await app.choose('Export options', "The filter's matches");
  await expect(page.getByText('there is nothing to export')).toBeVisible();

  await app.button('Save…').click();
  await app.download(app.button('Save'));
  await expect(page.getByRole('note')).toContainText('rAthena refuses');
  await expect(app.alert).toHaveCount(0);
});
