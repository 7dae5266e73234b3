import { compileLua } from '../src/testing/lua';
import { archiveOf } from '../src/testing/workspace';
import { checkAccessibility } from './support/accessibility';
import { expect, test } from './support/app';

test('compiled Lua shows as source and as a table, and is saved and edited as source', async ({ app, page }) => {
  const source = 'tbl = { [501] = { identifiedResourceName = "\xc7\xde", slotCount = 1 } }\n';
  await app.open({ 'data.grf': await archiveOf('grf-200', { 'items.lub': compileLua(source) }) });
  await app.select('items.lub');
  await expect(app.view.locator('.cm-content')).toContainText('identifiedResourceName = "햇"');
  await checkAccessibility(app, 'Lua');
  const saved = await app.download(app.button('Export as .lua'));
  expect([saved.name, Buffer.from(saved.bytes).toString('latin1')]).toEqual(['items.lua', source]);

  await app.button('Edit').click();
  await expect(app.view.locator('.cm-content[contenteditable=true]')).toBeFocused();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('tbl[501].slotCount = 4');
  await app.button('Apply').click();
  await expect(app.button('Export as .lua')).toBeHidden();
  await expect(app.button('Edit')).toBeVisible();
  await app.tab('Table').click();
  await expect(app.view.getByRole('gridcell')).toContainText(['501', '햇', '4']);
});
