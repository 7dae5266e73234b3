import { bmpFile } from '../src/testing/asset-files';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/app';

const PICTURE = bmpFile(1, 1, 24, [0, 200, 0, 0]);
const archive = () =>
  archiveOf('grf-200', {
    'data/texture/a rather long name/another long name/grass.bmp': PICTURE,
    'data/texture/a rather long name/another long name/stone.bmp': PICTURE,
    'data/notes/a.txt': 'x'.repeat(300),
  });

test('an archive opens as its overview, whose boxes are entered by keys and by the pointer', async ({ app, page }) => {
  await app.open({ 'data.grf': await archive() });
  await expect(app.view.getByRole('table', { name: 'By kind' }).getByRole('row').nth(1)).toHaveText(/^Pictures\.bmp2/);
  const sizes = app.view.getByRole('group', { name: 'Sizes' });
  const box = (name: string) => sizes.getByRole('button', { name });
  await box('notes, 300 B, 1 file').focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(box('a rather long name')).toBeFocused();
  await page.keyboard.press('Backspace');
  await expect(box('texture')).toBeFocused();
  await sizes.getByTitle('a.txt, 300 B').click();
  await expect(app.view.getByRole('heading', { name: 'a.txt' })).toBeVisible();

  await app.select('data/texture/a rather long name/another long name/grass.bmp');
  await app.view.getByRole('button', { name: 'another long name' }).click();
  await expect(app.tab('Gallery')).toHaveAttribute('aria-selected', 'true');
});

test('a narrow window keeps the path readable and the text of the hex view in sight', async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 700 });
  await app.open({ 'data.grf': await archive() });
  await app.select('data/texture/a rather long name/another long name/grass.bmp');
  await app.button('Hide the files').click();
  await expect(app.tree).toBeHidden();
  await app.tab('Hex').click();
  const rows = app.view.getByRole('list', { name: 'Bytes' }).getByRole('listitem');
  await expect(rows.nth(1)).toContainText('00000008');
  await expect(rows.first().getByText('BM')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Export all')).toBeInViewport({ ratio: 1 });
  await app.choose('Folders above', 'texture');
  await expect(app.view.getByRole('heading', { name: 'texture', exact: true })).toBeVisible();
});

test('a class in the overview of a database leads to its records', async ({ app }) => {
  await app.button('Try a sample ARZ').click();
  await app.view
    .getByRole('table', { name: 'By class' })
    .getByRole('button', { name: 'WeaponMelee_Sword', exact: true })
    .click();
  await expect(app.view.getByRole('gridcell').first()).toContainText('sword');
});
