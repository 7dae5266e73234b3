import { int, text, writeArz } from '../src/testing/records';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const rowsOf = ({ view }: App, name: string) => view.getByRole('grid', { name }).getByRole('rowgroup').getByRole('row');

const axe = (damage: number, level: number) => ({
  path: 'records/axe.dbr',
  fields: [int('damage', damage), int('level', level)],
});
const table = {
  path: 'records/table.dbr',
  fields: [
    text('lootName1', 'records/axe.dbr'),
    int('lootWeight1', 25),
    text('lootName2', 'records/no.dbr'),
    int('lootWeight2', 75),
  ],
};
const stack = async () => ({
  'database.arz': await writeArz([axe(1, 1), table]),
  'a.arz': await writeArz([axe(2, 5)]),
  'b.arz': await writeArz([axe(3, 1), table]),
});

test('tells where mods clash and what drops, and checks what a rename breaks', async ({ app, page }) => {
  await app.open(await stack());
  await app.button('Conflicts').click();
  await expect(rowsOf(app, 'Conflicts')).toHaveText([/axe.dbr.*1 clash, 1 lost/]);
  await app.button('1 clash, 1 lost').click();
  await expect(rowsOf(app, 'Changed fields')).toHaveText(['damageClash123', 'levelLost151']);
  const { bytes } = await app.download(app.button('Export as CSV'));
  expect(new TextDecoder().decode(bytes)).toContain('damage,clash,1,2,3');

  await app.select('records/axe.dbr');
  await app.tab('Used by').click();
  await expect(rowsOf(app, 'Used by')).toHaveText([/table.dbr.*25 of 10025.00%/]);

  await app.row('records/axe.dbr').click();
  await page.keyboard.press('F2');
  await expect(page.getByLabel('Update the links in 1 record')).toBeChecked();
  await page.getByLabel('New path').fill('records/blade.dbr');
  await app.button('Rename').click();
  await expect(app.view.getByRole('heading', { name: 'blade.dbr' })).toBeVisible();
  await expect(rowsOf(app, 'Used by')).toHaveText([/table.dbr/]);

  await app.button('Check').click();
  await expect(rowsOf(app, 'Findings')).toHaveText([/records\/no.dbr.*table.dbr lootName2/]);
  await rowsOf(app, 'Findings').click();
  await expect(app.view.getByRole('heading', { name: 'table.dbr' })).toBeVisible();
  await page.goBack();
  await page.getByLabel('Look at').selectOption('Only what my edits broke');
  await expect(app.view).toContainText('Check finds nothing that your edits broke.');
});

commandTest('rummage check prints the findings of the mod on top, and exits with 1 for them', async ({ shell }) => {
  shell.write(await stack());
  const checked = shell.run('check', 'database.arz', 'b.arz', '--json');
  expect([checked.status, ...checked.json()]).toMatchObject([
    1,
    { rule: 'missing-file', path: 'records/no.dbr', places: [{ path: 'records/table.dbr', field: 'lootName2' }] },
  ]);
  expect(shell.run('check', 'database.arz', 'a.arz')).toMatchObject({ status: 0, stdout: '' });
});
