import { appendFileSync } from 'node:fs';
import { noise, prose } from '../src/testing/random';
import { float, int, text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/app';

const STORY = prose(20_000);
const asText = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

for (const [writer, name, folder] of [
  ['grf-200', 'data.grf', '몬스터'],
  ['mpq-v1', 'war3.mpq', 'units'],
]) {
  test(`${name} is dropped, browsed and downloaded from`, async ({ app }) => {
    const files = {
      [`data/${folder}/story.txt`]: STORY,
      'data/b10.bin': noise(50),
      'data/b9.bin': noise(60),
      top: 'x',
    };
    await app.drop(app.write({ [name]: await archiveOf(writer, files) }));
    await expect(app.status).toContainText(/[456] files/);
    await app.row('data').click();
    await app.row(folder).click();
    await expect(app.rows).toContainText(['data', folder, 'story.txt', 'b9.bin', 'b10.bin']);
    await app.row('story.txt').click();
    await expect(app.view).toContainText(asText(STORY).split('\r\n')[0]);
    expect(await app.download()).toEqual({ name: 'story.txt', bytes: STORY });
    await app.tab('Info').click();
    await expect(app.view).toContainText('20,000 bytes');
  });
}

test('a drop counts when the page changes under the pointer', async ({ app, page }) => {
  await app.open({ 'old.grf': await archiveOf('grf-200', { 'old.txt': 'old' }) });
  await expect(app.row('old.txt')).toBeVisible();
  await app.drop(app.write({ 'new.grf': await archiveOf('grf-200', { 'new.txt': 'new' }) }), undefined, async () => {
    await app.button('Close old.grf').dispatchEvent('click');
    await expect(app.status).toHaveText('Nothing is open');
  });
  await expect(app.row('new.txt')).toBeVisible();
  await expect(page.getByText('Drop to open')).toBeHidden();
});

test('the offer to drop goes when the drag leaves the window', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([], 'a.grf'));
    return transfer;
  });
  const offer = page.getByText('Drop to open');
  await app.view.dispatchEvent('dragenter', { dataTransfer });
  await offer.dispatchEvent('dragenter', { dataTransfer });
  await app.view.dispatchEvent('dragleave', { dataTransfer });
  await expect(offer).toBeVisible();
  await offer.dispatchEvent('dragleave', { dataTransfer });
  await expect(offer).toBeHidden();
});

test('an ARZ is dropped, and a record is read and downloaded as .dbr', async ({ app }) => {
  const fields = [text('Class', 'Sword'), float('damage', 1.5, 2), int('level', -3)];
  await app.drop(
    app.write({
      'mod.arz': await writeArz([
        { path: 'records/a.dbr', fields: [] },
        { path: 'records/sword.dbr', fields },
      ]),
    }),
  );
  await app.row('sword.dbr').click();
  await expect(app.view.getByRole('row', { name: /level/ })).toContainText('-3');
  const { name, bytes } = await app.download();
  expect([name, asText(bytes)]).toEqual(['sword.dbr', 'Class,Sword,\r\ndamage,1.500000;2.000000,\r\nlevel,-3,\r\n']);
});

test('each sample opens with one click, and closes again', async ({ app, page }) => {
  for (const kind of ['ARZ', 'GRF', 'MPQ']) {
    await app.button(`Try a sample ${kind}`).click();
    await expect(app.rows.first()).toBeVisible();
    await expect(app.alert).toHaveCount(0);
    await page
      .getByRole('list', { name: 'Stacks' })
      .getByRole('button', { name: /^Close / })
      .first()
      .click();
    await expect(app.status).toHaveText('Nothing is open');
  }
});

test('the tree works by keyboard, and Back walks the selection', async ({ app, page }) => {
  await app.open({
    'a.grf': await archiveOf('grf-200', { 'art/a.txt': 'A', 'art/b.txt': 'B', 'music/c.txt': 'C', 'zebra.txt': 'Z' }),
  });
  const selected = app.tree.getByRole('treeitem', { selected: true });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(app.rows).toHaveCount(3);
  await app.tree.focus();
  await press('ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await expect(selected).toHaveAccessibleName('b.txt');
  await press('ArrowLeft', 'ArrowLeft', 'm');
  await expect(selected).toHaveAccessibleName('music');
  await expect(app.rows).toHaveCount(3);
  await press('/');
  await page.keyboard.type('ART\\*.txt');
  await press('Enter');
  await expect(selected).toHaveAccessibleName('art/a.txt');
  await press('Escape');
  await expect(selected).toHaveAccessibleName('a.txt');

  await app.row('zebra.txt').click();
  await expect(app.view.getByRole('heading')).toHaveText('zebra.txt');
  await page.goBack();
  await expect(selected).toHaveAccessibleName('a.txt');
  await page.goForward();
  await expect(selected).toHaveAccessibleName('zebra.txt');
  await press('?');
  await expect(page.getByRole('dialog')).toContainText('Filter the tree');
});

test('bad files are explained, a bad entry fails alone, and the page goes on', async ({ app }) => {
  const archive = await archiveOf('grf-200', { 'bad.txt': STORY, 'good.txt': 'all is well', 'other.txt': 'more' });
  await app.open({ 'empty.mpq': '', 'cut.grf': archive.subarray(0, 900), 'noise.dat': noise(4000) });
  await expect(app.alert).toContainText('empty.mpq: the file is empty');
  await expect(app.alert).toContainText(/cut\.grf: .*cut short/);
  await expect(app.alert).toContainText('noise.dat: not a recognised archive');

  archive[300] ^= 0xff;
  const [path] = app.write({ 'scratched.grf': archive });
  await app.open([path]);
  await app.row('bad.txt').click();
  await expect(app.alert).toContainText(/Damaged.*scratched\.grf: bad\.txt: the zlib stream/);
  await app.row('good.txt').click();
  await expect(app.view).toContainText('all is well');
  await expect(app.alert).toHaveCount(0);

  appendFileSync(path, 'a patcher was here');
  await app.row('other.txt').click();
  await expect(app.alert).toContainText('changed, moved or locked on disk');
});

test('the hex view finds, selects, inspects and copies', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const bytes = noise(300_000);
  bytes.set(new TextEncoder().encode('Treasure'), 200_000);
  bytes.set([0, 0, 0xc0, 0x3f], 0x1000);
  await app.open({ 'a.grf': await archiveOf('grf-200', { 'a.bin': bytes }) });
  const inspector = page.getByRole('region', { name: 'Value inspector' });

  // Sixteen characters, and beside them sixteen bytes of three characters each with a gap of one in the middle.
  for (const [part, row, share, offset] of [
    ['.hex-text', 2, 10.5 / 16, 42],
    ['.hex-bytes', 3, 17.5 / 49, 53],
    ['.hex-bytes', 4, 46.5 / 49, 79],
  ] as const) {
    const cells = page.getByRole('listitem').locator(part).nth(row);
    const { width = 0 } = (await cells.boundingBox()) ?? {};
    await cells.click({ position: { x: width * share, y: 8 } });
    await expect(inspector).toContainText(`(${offset})`);
  }

  await page.getByLabel('Find', { exact: true }).fill('treasure');
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('(200,000)');
  await expect(page.locator('.hex-text .selected')).toHaveText('Treasure');

  await page.getByLabel('Kind of search').selectOption('Hex bytes');
  await page.getByLabel('Find', { exact: true }).fill('00 0');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Expected pairs of hex digits')).toBeVisible();
  await page.getByLabel('Find', { exact: true }).fill('00 00 c? 3f');
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('float321.5');

  await page.getByLabel('Go to offset').fill('0x1002');
  await page.keyboard.press('Enter');
  await page.getByLabel('Bytes', { exact: true }).press('Shift+ArrowRight');
  await page.keyboard.press('Control+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('C0 3F');
});

test('the page may send nothing anywhere', async ({ page, appUrl }) => {
  await page.goto(appUrl);
  expect(
    await page.evaluate(() =>
      fetch(location.href).then(
        () => 'sent',
        () => 'blocked',
      ),
    ),
  ).toBe('blocked');
});

test('when the worker dies, the page says so and works again', async ({ page, appUrl }) => {
  const buffer = Buffer.from(await archiveOf('grf-200', { a: '1', b: '2' }));
  const open = () => page.getByLabel('Open files').setInputFiles({ name: 'a.grf', mimeType: '', buffer });
  await page.goto(appUrl);
  await open();
  await expect(page.getByRole('status')).toContainText('2 files');
  await page.workers()[0].evaluate('void setTimeout(() => { throw new Error("out of luck"); })');
  await expect(page.getByRole('alert')).toContainText(/worker that reads the archives stopped.*out of luck/);
  await open();
  await expect(page.getByRole('treeitem')).toHaveCount(2);
});
