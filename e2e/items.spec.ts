import { CORPUS, corpusPath } from '../src/testing/corpus';
import { readZip } from '../src/testing/zip';
import { checkAccessibility } from './support/accessibility';
import { expect, test } from './support/app';

test('finds a Ragnarok item by its name, and exports it with its files', async ({ app, page }) => {
  test.skip(!CORPUS);
  await app.open([corpusPath('grf/lua/tables.grf')]);
  await app.button('Items').click();
  await page.getByLabel('Find by name or id').fill('red potion');
  await page.getByRole('grid', { name: 'Items' }).getByRole('row', { name: /^501 / }).click();
  await checkAccessibility(app, 'items');
  const { bytes } = await app.download(app.button('Export with everything it needs'));
  expect([...(await readZip(bytes)).keys()].sort()).toEqual([
    'data/sprite/아이템/빨간포션.act',
    'data/sprite/아이템/빨간포션.spr',
    'data/texture/유저인터페이스/collection/빨간포션.bmp',
    'data/texture/유저인터페이스/item/빨간포션.bmp',
  ]);
});
