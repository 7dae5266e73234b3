import { deflateSync } from 'node:zlib';
import { writeToMemory } from '../src/bytes/target';
import { writeGrf } from '../src/testing/grf-writer';
import { expect, test } from './support/app';

test('the last of a million rows can be reached, by key and by scrollbar', async ({ app, page }) => {
  const packed = deflateSync('x');
  const files = Array.from({ length: 1_000_000 }, (_, index) => ({ path: `f${index}`, packed, size: 1 }));
  await app.open({
    'a.grf': await writeToMemory((target) =>
      writeGrf(target, files, { deflate: (table) => deflateSync(table, { level: 1 }) }),
    ),
  });
  await expect(app.status).toContainText('1000000 files');
  await expect(app.row('f0')).toBeVisible({ timeout: 60_000 });

  await app.tree.evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
  await expect(app.row('f999999')).toBeInViewport();
  await app.tree.press('Home');
  await expect(app.row('f0')).toBeInViewport();
  await page.keyboard.type('f654321');
  await expect(app.row('f654321')).toBeInViewport();
  await app.tree.hover();
  await page.mouse.wheel(0, 240);
  await expect(app.row('f654340')).toBeInViewport();
  await page.keyboard.press('End');
  await expect(app.row('f999999')).toBeInViewport();
});

test('the hex view reaches the last byte of a 1 GB entry', async ({ app, page }) => {
  test.slow();
  const size = 2 ** 30;
  const content = new Uint8Array(size);
  content[size - 1] = 0xab;
  const file = { path: 'huge.bin', packed: deflateSync(content, { level: 1 }), size };
  await app.open({ 'a.grf': await writeToMemory((target) => writeGrf(target, [file])) });
  await page.getByLabel('Bytes', { exact: true }).press('Control+End');
  const lastByte = page.locator(`.hex-bytes [data-offset="${size - 1}"]`);
  await expect(lastByte).toHaveText('AB', { timeout: 120_000 });
  await expect(lastByte).toBeInViewport();
});
