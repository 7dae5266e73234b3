import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/app';
import { test as commandTest } from './support/command';

/** 빨간 in CP949. */
const RED = [0xbb, 0xa1, 0xb0, 0xa3];

test('short Korean text in a GRF is shown as such, and Korean typed into an ASCII file is saved as CP949', async ({
  app,
  page,
}) => {
  await app.open({
    'a.grf': await archiveOf('grf-200', { 'data/short.txt': Uint8Array.from(RED), 'data/plain.txt': '!' }),
  });
  await app.select('data/short.txt');
  await expect(app.view).toContainText('빨간');

  await app.select('data/plain.txt');
  await app.view.getByRole('button', { name: 'Edit', exact: true }).click();
  await expect(app.button('Apply')).toBeVisible();
  await expect(app.view.locator('.cm-content')).toBeFocused();
  await page.keyboard.insertText('빨간');
  await expect(app.view).toContainText('빨간!');
  await app.button('Apply').click();
  await expect(app.button('Apply')).toHaveCount(0);
  expect([...(await app.download()).bytes]).toEqual([...RED, 0x21]);
});

commandTest("rummage query passes on a table's warning about its encoding", async ({ shell }) => {
  shell.write({ 'a.csv': Buffer.from('\xef\xbb\xbfid,name\n1,\xe9\n', 'latin1') });
  expect(shell.run('query', 'a.csv', '--where', '').stderr).toContain('not valid in Unicode');
});
