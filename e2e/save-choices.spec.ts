import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/app';

test('a patch of a GRF is a THOR once it deletes a file', async ({ app, page }) => {
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.txt': 'first', 'b.txt': 'second' }) });
  await app.select('a.txt');
  await page.keyboard.press('Delete');
  await expect(app.row('a.txt')).toHaveCount(0);
  await app.button('Save…').click();
  await page.getByRole('dialog').getByLabel('Contents').selectOption({ index: 1 });
  await expect(page.getByLabel('File name')).toHaveValue('a-patch.thor');
  await page.getByLabel('File name').fill('a-patch.grf');
  await expect(page.getByRole('dialog')).toContainText('will leave the deletions out');
  await page.getByLabel('File name').fill('a-patch.thor');
  await expect(page.getByRole('dialog')).not.toContainText('will leave the deletions out');
  expect(Buffer.from((await app.download(app.button('Save'))).bytes).toString('latin1')).toMatch(/^ASSF/);
});

test('"Apply and close" keeps the typing as an edit that can be restored', async ({ app, page }) => {
  const paths = app.write({ 'a.grf': await archiveOf('grf-200', { 'a.txt': 'first', 'b.txt': 'second' }) });
  await app.open(paths);
  await app.row('a.txt').click();
  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await app.view.locator('.cm-content').fill('typed');
  await app.button('Close a.grf').click();
  await app.button('Apply and close').click();
  await expect(app.tree).toHaveCount(0);
  await app.open(paths);
  await app.button('Restore').click();
  await app.row('a.txt').click();
  await expect(page.locator('.cm-content')).toHaveText('typed');
});

test("a converting export uses the encoding that was chosen in a file's viewer", async ({ app }) => {
  const table = Buffer.from('501#Äà#\r\n502#Äà#\r\n', 'latin1');
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.txt': new Uint8Array(table), 'b.txt': 'b' }) });
  await app.select('a.txt');
  await app.view.getByLabel('Encoding').selectOption('windows-1251');
  await expect(app.view).toContainText('Да');
  await app.choose('Export options', /^Convert/);
  const { bytes } = await app.download(app.page.getByRole('menuitem', { name: 'Everything', exact: true }));
  expect(Buffer.from(bytes).includes('501,Да')).toBe(true);
});
