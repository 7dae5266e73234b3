import { dirname } from 'node:path';
import { int, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { expect, test } from './support/app';

test('files are kept in tabs, stand side by side, and have menus', async ({ app, page, appUrl }) => {
  const { keyboard } = page;
  const tabs = page.getByRole('navigation', { name: 'Tabs' }).getByRole('listitem');
  const contents = app.view.getByRole('textbox', { name: 'Content' });
  const item = (name: string) => page.getByRole('menuitem', { name, exact: true });
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.txt': 'A', 'b.txt': 'B', 'c.txt': 'C' }) });
  await expect(app.row('a.txt')).toBeVisible();
  await page.goBack();
  expect(page.url()).toBe(appUrl);

  await app.row('a.txt').dblclick();
  await app.row('b.txt').click();
  await expect(tabs).toHaveText(['a.txt', 'b.txt']);
  await keyboard.press('ArrowDown');
  await expect(tabs).toHaveText(['a.txt', 'c.txt']);
  await app.row('b.txt').click({ button: 'right' });
  await item('Open to the side').click();
  await expect(contents).toHaveText(['C', 'B']);
  await contents.first().click();
  expect((await app.download(() => keyboard.press('Control+s'))).name).toBe('c.txt');
  await keyboard.press('Alt+w');
  await expect(contents).toHaveText(['B']);

  await app.tree.focus();
  await keyboard.press('Shift+F10');
  await expect(item('Open in a tab')).toBeFocused();
  await keyboard.press('End');
  await keyboard.press('Enter');
  await expect(app.row('b.txt')).toBeHidden();
  await expect(app.tree).toBeFocused();
  await keyboard.press('Control+z');
  await expect(app.row('b.txt')).toBeVisible();
  await keyboard.press('Control+Shift+z');
  await expect(app.row('b.txt')).toBeHidden();

  await app.row('a.txt').click();
  await app.row('c.txt').click({ modifiers: ['Control'] });
  expect([...(await readZip((await app.download()).bytes)).keys()]).toEqual(['a.txt', 'c.txt']);
  await keyboard.press('Control+Shift+S');
  await expect(app.button('Save')).toBeVisible();
  expect((await app.download(() => keyboard.press('Enter'))).name).toBe('a-edited.grf');
});

test("a game's layers are grouped and told apart, and the focus outlives what it was on", async ({ app, page }) => {
  const roots = { '': 'database', 'gdx1/': 'GDX1', 'mods/Alpha/': 'Alpha', 'mods/Beta/': 'Beta', 'gdx2/': 'GDX2' };
  const files = {};
  for (const [root, name] of Object.entries(roots)) {
    files[`GD/${root}database/${name}.arz`] = await writeArz([
      { path: `records/${name}.dbr`, fields: [int('level', 1)] },
    ]);
    files[`GD/${root}resources/Text_EN.arc`] = await archiveOf('arc-grim-dawn', { 'tags.txt': `tag=${name}` });
  }
  await app.drop([dirname(dirname(app.write(files)[0]))]);
  await expect(page.getByRole('list', { name: 'Layers' }).locator('> li')).toHaveText([
    /^(Alpha|Beta)/,
    /^(Alpha|Beta)/,
    /^Expansion 2/,
    /^Expansion 1/,
    /^Base game/,
  ]);
  await expect(page.getByRole('listitem').filter({ hasText: /^Beta/ })).toContainText('loads one mod at a time');
  await page.getByLabel('Use Expansion 2').click();
  await expect(app.status).toContainText('4 files');
  await app.button('Conflicts').click();
  await expect(app.view).toContainText('Text_EN.arc (Alpha)');
  await app.view.getByRole('button', { name: 'Text_EN.arc (Base game)' }).click();
  await expect(app.view).toBeFocused();

  await app.button(/^Expansion 1/).press('Enter');
  await app.button('Close GDX1.arz').press('Enter');
  await expect(app.tree).toBeFocused();
  await page.getByRole('list', { name: 'Expansion 1' }).getByRole('listitem').click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Move up' })).toBeVisible();
});

test('tiles and cells have menus, and the focus follows a sample and Back', async ({ app, page }) => {
  await app.button('Try a sample ARZ').press('Enter');
  await expect(app.tree).toBeFocused();
  await app.filter.fill('*.tex');
  await app.button('View together').click();
  await app.tab('Gallery').click();
  const gallery = page.getByRole('listbox', { name: 'Gallery' });
  await gallery.getByRole('option').nth(1).click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Copy path' })).toBeVisible();
  await page.keyboard.press('Escape');
  await gallery.press('Enter');
  await expect(app.tab('Picture')).toBeVisible();
  await page.goBack();
  await expect(gallery).toBeFocused();

  await app.button('Query').click();
  await page.getByRole('gridcell').nth(1).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Open to the side' }).click();
  await expect(app.tab('Record')).toBeVisible();
  await expect(page.getByRole('grid', { name: 'Results' })).toBeVisible();
});
