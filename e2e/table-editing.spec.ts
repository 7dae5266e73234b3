import { encode as encodePng } from 'fast-png';
import { decodeAs, rowsOfPixels } from '../src/testing/assets';
import { CORPUS, corpusBytes, corpusPath } from '../src/testing/corpus';
import { readWithStormLib } from '../src/testing/mpq';
import { text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';

const cell = ({ page }: App, row: number, column: number) =>
  page.locator(`[role=row][aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`);
const decoded = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');

test('a row and an icon of a real map are changed, and StormLib reads them back', async ({ app, page }) => {
  test.skip(!CORPUS);
  const map = 'mpq/w3-bad-zlib-checksum.w3x';
  const [sheet, icon] = ['Splats/LightningData.slk', 'ReplaceableTextures/CommandButtons/BTN1x1active.blp'];
  await app.open([corpusPath(map)]);
  await app.select(sheet);
  const before = decoded((await app.download()).bytes);
  await cell(app, 1, 2).dblclick();
  await page.keyboard.type('Green bolt\n');
  await expect(cell(app, 1, 2)).toHaveText('Green bolt');

  await app.select(icon);
  const data = new Uint8Array(64 * 64 * 4).map((_, at) => [0, 200, 0, 255][at % 4]);
  const chooser = page.waitForEvent('filechooser');
  await app.choose('More for this file', 'Replace with');
  await (await chooser).setFiles(app.write({ 'green.png': encodePng({ width: 64, height: 64, data }) }));
  await expect(page.getByText('2 edited')).toBeVisible();
  await app.button('Save…').click();
  const [slk, blp] = await readWithStormLib((await app.download(app.button('Save'))).bytes, [sheet, icon]);

  const changed = decoded(slk)
    .split('\n')
    .filter((line, at) => line !== before.split('\n')[at]);
  expect(changed).toEqual([expect.stringMatching(/^C;X2;K"Green bolt"/)]);
  expect(decoded(blp)).toMatch(/^BLP1/);
  const { frames } = (await decodeAs('picture', blp)).shape;
  expect(rowsOfPixels(frames[0][0])[0]).toMatch(/^0[01]c[789]0[01]ff /);
});

test('a table takes a paste, new rows and deletions, and its text a Replace', async ({ app, page }) => {
  await app.open({ 'a.mpq': await archiveOf('mpq-v1', { 'units.txt': 'Name\tCost\r\nWolf\t9\r\nBear\t10\r\n' }) });
  await app.row('units.txt').click();
  await cell(app, 2, 1).click();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Cub\t3\r\nOwl\t4\r\n');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(cell(app, 3, 1)).toHaveText('Owl');
  await app.choose('Edit rows', 'Clone this row');
  await expect(cell(app, 4, 1)).toHaveText('Cub');
  await cell(app, 4, 2).click();
  await page.keyboard.press('Delete');
  await expect(cell(app, 4, 2)).toHaveText('');
  await cell(app, 1, 1).click();
  await app.choose('Edit rows', 'Delete this row');
  await expect(cell(app, 1, 1)).toHaveText('Cub');
  await app.choose('Edit rows', 'Add a row…');
  await page.keyboard.type('Elk\n');
  await expect(cell(app, 4, 1)).toHaveText('Elk');

  await app.tab('Text').click();
  await app.button('Edit').click();
  await page.getByLabel('Find in the text').fill('cub');
  await page.getByLabel('Replace with').fill('Cubs');
  await app.button('Replace').click();
  await page.getByLabel('Find in the text').fill('l');
  await page.getByLabel('Replace with').fill('$&');
  await app.button('Replace all').click();
  await app.button('Apply').click();
  await expect(app.button('Edit')).toBeVisible();
  expect(decoded((await app.download()).bytes)).toBe('Name\tCost\r\nCubs\t3\r\nOw$&\t4\r\nCub\t\r\nE$&k\t\r\n');
});

test('a real template guides a new record', async ({ app, page }) => {
  test.skip(!CORPUS);
  const row = (key: string) =>
    page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: new RegExp(`^${key}\\b`) }) });
  const edit = async (key: string) => {
    await page.getByLabel('Filter fields').fill(key);
    await row(key).press('Enter');
  };
  await app.open({
    'database.arz': await writeArz([{ path: 'records/a.dbr', fields: [text('bitmap', 'items/sword.tex')] }]),
    'templates.arc': corpusBytes('arz/templates/gd_templates.arc'),
    'Items.arc': await archiveOf('arc-grim-dawn', { 'icons/sword.tex': 'x' }),
    'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'tagA=a\r\n' }),
  });
  await app.row('records').click();
  await app.choose('More for this folder', 'New record…');
  await page.getByRole('combobox', { name: 'Template' }).fill('weapon_sword.tpl');
  await page.getByRole('textbox', { name: 'Path' }).fill('records/mine');
  await app.button('Create').click();
  await expect(row('Class')).toContainText('WeaponMelee_Sword');

  await edit('itemClassification');
  await page.getByLabel('Value of itemClassification').selectOption('Legendary');
  await page.keyboard.press('Enter');
  await expect(row('itemClassification').getByRole('cell').last()).toHaveText('Legendary');
  await edit('itemNameTag');
  await page.getByLabel('Text of itemNameTag').fill('Ember');
  await page.keyboard.press('Enter');
  await expect(app.view.locator('.record-card')).toContainText('Ember');
  await edit('bitmap');
  await page.keyboard.type('swo');
  await expect(page.getByRole('option', { name: /sword\.tex/ })).toBeVisible();
  for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
  await expect(row('bitmap').getByRole('link')).toContainText('items/icons/sword.tex');
  await edit('offensiveFireMin');
  for (const [label, value] of Object.entries({ Start: '2', Step: '1.5', Count: '3' }))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
  await expect(row('offensiveFireMin').getByRole('listitem')).toHaveText(['2', '3.5', '5']);
});
