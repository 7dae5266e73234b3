import { utf8 } from '../src/bytes/arrays';
import { grfOf, packedRow } from '../src/testing/grf';
import { noise, prose } from '../src/testing/random';
import { expect, test } from './support/app';

const ROWS = Array.from({ length: 100 }, (_, index) =>
  packedRow(`data\\${Buffer.from(noise(8, index + 1)).toString('hex')}.txt`, prose(300, index + 1)),
);

test('a cut archive fails Verify, its finding leads to it, and its export has a report', async ({ app }) => {
  await app.open({ 'cut.grf': grfOf(ROWS).slice(0, -700) });
  await expect(app.alert).toContainText('the header counts 100 entries, but the file table is cut short');
  expect(new TextDecoder().decode((await app.exportAll()).get('rummage-report.txt'))).toContain('error: cut.grf: the');
  await app.button('Verify').click();
  await expect(app.view).toContainText('1 error');
  await app.view.getByText('cut short').click();
  await app.button('Scan for intact files').click();
  await expect(app.status).toContainText('100 files');
});

test('an archive that will not open shows its bytes beside the reason, and can be scanned', async ({ app }) => {
  await app.open({ 'lost.grf': grfOf(ROWS).slice(0, -3000) });
  await app.button('Examine').click();
  await expect(app.alert).toContainText('the file table should span');
  await expect(app.view.getByLabel('Bytes')).toContainText('Master of Magic');
  await app.button('Scan for intact files').click();
  await expect(app.status).toContainText(/9\d files/);
});

test('a damaged entry shows its stored bytes, and leads to them in the archive', async ({ app }) => {
  await app.open({ 'a.grf': grfOf([...ROWS, { ...packedRow('bad.txt', prose(99)), stored: utf8('no zlib stream') }]) });
  await app.select('bad.txt');
  await expect(app.view.getByLabel('Bytes')).toContainText('no zlib stream');
  await app.button('Show in the archive').click();
  await expect(app.view.getByRole('heading', { name: 'a.grf' })).toBeVisible();
  await expect(app.view).toContainText('14 bytes');
});

test('Verify does not call a stack readable while its layers are off', async ({ app }) => {
  await app.open({ 'a.grf': grfOf(ROWS.slice(0, 1)), 'b.grf': grfOf(ROWS.slice(1, 2)) });
  await app.page.getByLabel('Use a.grf').click();
  await app.page.getByLabel('Use b.grf').click();
  await app.button('Verify').click();
  await expect(app.view.getByText('It is switched off, and was not checked')).toHaveCount(2);
  await expect(app.view).not.toContainText('Every entry is readable');
});
