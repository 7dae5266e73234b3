import { dbcFile } from '../samples/asset-files';
import { concat, utf8 } from '../src/bytes/arrays';
import { mpqOf, withoutListfile } from '../src/testing/mpq';
import { int, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { type App, expect, test } from './support/app';

const grf = (files: Parameters<typeof archiveOf>[1]) => archiveOf('grf-200', files);
const downloaded = async (app: App) => Buffer.from((await app.download()).bytes).toString();

async function search({ page }: App, typed: string) {
  await page.getByRole('searchbox', { name: 'Search contents' }).fill(typed);
  await page.keyboard.press('Enter');
}

test('an open file shows the copy that wins, unless a shadowed one was chosen', async ({ app, page }) => {
  const content = app.view.getByRole('textbox', { name: 'Content' });
  await app.open({
    'a.grf': await grf({ 'x.txt': 'from a', 'y.txt': 'y' }),
    'b.grf': await grf({ 'x.txt': 'from b' }),
  });
  await app.select('x.txt');
  await expect(content).toHaveText('from b');
  await app.choose('Options for b.grf', 'Move down');
  await expect(content).toHaveText('from a');
  expect(await downloaded(app)).toBe('from a');
  await page.getByLabel('Use a.grf').click();
  await expect(content).toHaveText('from b');

  await app.button('Verify').click();
  await page.getByLabel('Use a.grf').click();
  await expect(app.view).toContainText('3 entries checked');
  await page.goBack();
  await expect(content).toHaveText('from a');

  await app.button('b.grf shadowed').click();
  await expect(content).toHaveText('from b');
  await app.open({ 'c.grf': await grf({ 'x.txt': 'from c' }) });
  await expect(app.view.getByRole('heading', { name: 'x.txt' })).toBeHidden();
  await page.goBack();
  await expect(content).toHaveText('from b');
  await app.button('c.grf wins').click();
  await app.button('Close c.grf').click();
  await expect(content).toHaveText('from a');
});

test('Search and Find follow an edit, and an encoding stays with its file', async ({ app, page }) => {
  await app.open({ 'a.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'café café', 'b.txt': 'b' }) });
  await app.button('Search').click();
  await search(app, 'dragon');
  await expect(app.view).toContainText('Nothing matches');
  await app.select('a.txt');
  await expect(app.button('Edit')).toBeEnabled();
  await page.getByRole('searchbox', { name: 'Find in the text' }).fill('é');
  await expect(app.view).toContainText('1 of 2');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await expect(app.view).toContainText('No matches');
  await app.tab('Info').click();
  await app.tab('Text').click();
  await expect(app.view).toContainText('cafÃ©');

  await page.getByRole('searchbox', { name: 'Find in the text' }).fill('dragon');
  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await page.keyboard.type('dragon ');
  await expect(app.view).toContainText('1 of 1');
  await app.button('Apply').click();
  await expect(app.button('Edit')).toBeVisible();
  await app.button('Search').click();
  await expect(app.view).toContainText('1 hit in 1 file');
});

test('Verify forgets an error that a listfile has mended', async ({ app }) => {
  const archive = await mpqOf(
    { 'secret/note.txt': 'a note', 'other.txt': 'other' },
    { encrypted: true, singleUnitLimit: 100 },
  );
  await app.open({ 'a.mpq': withoutListfile(archive) });
  await app.button('Verify').click();
  await expect(app.view).toContainText(/[1-9] errors?/);
  await app.open({ 'names.txt': 'secret\\note.txt\r\nother.txt\r\n' });
  await expect(app.row('secret')).toBeVisible();
  await app.button('Verify').click();
  await expect(app.view).toContainText(', 0 errors');
});

test('a hit selects its own occurrence, under Match case and across lines', async ({ app, page }) => {
  const lines = 'épée Épée\r\nsword Sword SWORD\r\nand shield';
  const files = { 'a.txt': concat([utf8('\ufeff'), utf8(lines)]), 'b.txt': 'b' };
  const overtype = async (expected: string[]) => {
    await page.getByRole('tree', { name: 'Hits' }).getByRole('treeitem').nth(1).click();
    await expect(page.locator('.cm-selectionBackground').first()).toBeVisible();
    await app.button('Edit').click();
    await expect(app.button('Apply')).toBeVisible();
    await page.keyboard.press('Backspace');
    await page.keyboard.type('#');
    await expect(page.locator('.cm-line')).toHaveText(expected);
    await app.button('Discard').click();
    await page.goBack();
  };
  await app.open({ 'a.arc': await archiveOf('arc-grim-dawn', files) });
  await app.button('Search').click();
  await page.getByLabel('Match case').click();
  await search(app, 'SWORD');
  await overtype(['épée Épée', 'sword Sword #', 'and shield']);
  await page.getByRole('combobox', { name: /^as/ }).selectOption('Expression');
  await search(app, 'ORD\\s+and');
  await expect(app.view).toContainText('ORD↵and');
  await overtype(['épée Épée', 'sword Sword SW# shield']);
});

test("a column's type outlives the tab, and Convert stays within its menu", async ({ app, page }) => {
  const files = { 'a.dbc': dbcFile([[1, 0x3fc00000]], '\0'), 'b.txt': 'b' };
  await app.open({ 'a.arc': await archiveOf('arc-grim-dawn', files) });
  await app.select('a.dbc');
  await expect(page.getByRole('gridcell', { name: '1.5' })).toBeVisible();
  await page.getByRole('columnheader').last().hover();
  await page.getByRole('columnheader').last().locator('[aria-haspopup]').click();
  await page.getByRole('menuitemcheckbox', { name: /^integer/i }).click();
  await app.tab('Info').click();
  await app.tab('Table').click();
  const csv = await app.download(() => app.choose('Export rows', 'As CSV'));
  expect(Buffer.from(csv.bytes).toString()).toContain(`1,${0x3fc00000}`);

  const fromMenu = async () => {
    const { bytes } = await app.download(page.getByRole('menuitem', { name: 'Everything', exact: true }));
    return [...(await readZip(bytes)).keys()];
  };
  await app.choose('Export options', /^Convert/);
  expect(await fromMenu()).toContain('a.csv');
  expect([...(await app.exportAll()).keys()]).toContain('a.dbc');
  await app.open({ 'next.grf': await grf(files) });
  await expect(page.getByLabel('Use next.grf').or(app.button('Close next.grf')).first()).toBeVisible();
  await app.button('Export options').click();
  expect(await fromMenu()).toContain('a.dbc');
});

test('picks, the order and saved queries follow the query', async ({ app, page }) => {
  const records = [2, 3, 1].map((level, index) => ({ path: `r/${'abc'[index]}.dbr`, fields: [int('level', level)] }));
  const grid = page.getByRole('grid', { name: 'Results' });
  const paths = grid.locator('[role=gridcell][aria-colindex="2"]');
  const box = page.getByRole('combobox', { name: 'Query' });
  const saveAs = async (query: string, name: string) => {
    await box.fill(query);
    await app.choose('Saved', 'Save this query…');
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.keyboard.press('Enter');
  };
  await app.open({ 'a.arz': await writeArz(records) });
  await app.button('Query').click();
  await expect(paths).toHaveCount(3);
  for (const pick of await grid.getByRole('checkbox').all()) await pick.click();
  await box.fill('level:>1');
  await box.press('Enter');
  await expect(app.button(/^Side by side/)).toHaveText('Side by side 2');

  await grid.getByRole('columnheader', { name: 'level', exact: true }).click();
  await app.button('Columns').click();
  await page.getByRole('option', { name: 'level', exact: true }).click();
  await expect(app.button('Sorted by level')).toBeVisible();
  await expect(paths).toHaveText([/b\.dbr/, /a\.dbr/]);

  await saveAs('level:1', 'Mine');
  await expect(page.getByRole('dialog')).toBeHidden();
  await saveAs('level:3', 'Mine');
  await expect(page.getByRole('dialog')).toContainText('is taken by the query level:1');
  await page.keyboard.press('Escape');
  await app.choose('Saved', 'Mine');
  await expect(paths).toHaveText([/c\.dbr/]);
  await saveAs('level:2', 'Mine');
  await app.button('Replace').click();
  await box.fill('unfinished');
  await app.choose('Saved', 'Mine');
  await expect(box).toHaveValue('level:2');
});

test('files that are picked in the tree follow the copies that win', async ({ app }) => {
  await app.open({
    'a.grf': await grf({ 'x.txt': 'x from a', 'y.txt': 'y from a', 'z.txt': 'z' }),
    'b.grf': await grf({ 'x.txt': 'x from b', 'y.txt': 'y from b' }),
  });
  await app.row('x.txt').click();
  await app.row('y.txt').click({ modifiers: ['Control'] });
  await app.choose('Options for b.grf', 'Move down');
  await expect(app.view.getByRole('textbox', { name: 'Content' })).toHaveText('y from a');
  await expect(app.tree.getByRole('treeitem', { selected: true })).toHaveCount(2);
  const zip = await readZip((await app.download(() => app.choose('Export options', /selected/))).bytes);
  expect([...zip.values()].map((bytes) => Buffer.from(bytes).toString())).toEqual(['x from a', 'y from a']);
});
