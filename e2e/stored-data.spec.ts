import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/app';
import { loadDump } from './support/kept-edits';

const FOLDER = 'e2e/stored';

// Each file is what a version of the page stored after the same steps, with the archives. None is ever changed.
for (const name of readdirSync(FOLDER)) {
  test(`the edits, queries and recent files of ${name} come back`, async ({ app, page, appUrl }) => {
    const { archives, ...dump } = JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8'));
    const open = (archive: string) => app.open({ [archive]: Buffer.from(archives[archive], 'base64') });
    // The page itself would create the databases.
    await page.route(appUrl, (route) =>
      route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
    );
    await page.reload();
    await page.evaluate(loadDump, dump);
    await page.unroute(appUrl);
    await page.reload();
    await expect(page.getByRole('region', { name: 'Recent' }).getByRole('listitem')).toHaveText(['data.grf']);
    await expect(page.getByText(/has unsaved edits/)).toHaveText([/1 entry/, /1 entry/, /3 entries/]);

    // Version 1 did not store what kind a new archive was.
    if (name === 'version-1.json') {
      await app.choose('Open', 'A new archive');
      await page.getByLabel('Kind').selectOption('grf-200');
      await app.button('Start empty').click();
    }
    await app.button('Restore').click();
    await app.row('added.txt').click();
    await expect(app.view.getByText('added', { exact: true })).toBeVisible();

    await page.reload();
    await open('data.grf');
    await app.button('Restore').click();
    await expect(app.rows).toHaveText([/a\.txt/, /renamed\.txt/]);
    await app.row('a.txt').click();
    await expect(app.view).toContainText('replaced');

    await open('database.arz');
    await app.row('sword.dbr').waitFor();
    await app.button('Restore').click();
    await app.row('sword.dbr').click();
    await expect(app.view).toContainText('gleaming');
    await app.button('Query').click();
    await app.choose('Saved', 'With a level');
    await expect(page.getByRole('combobox', { name: 'Query' })).toHaveValue('level:>0');
  });
}
