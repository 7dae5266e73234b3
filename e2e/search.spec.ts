import { concat, utf8 } from '../src/bytes/arrays';
import { noise } from '../src/testing/random';
import { int, text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const ICON = 'icons/ember.tex';
const BROKEN = noise(300);

async function archives() {
  const files = await archiveOf('arc-grim-dawn', {
    [ICON]: 'a picture',
    'story/notes.txt': `${'filler\r\n'.repeat(400)}The EMBER glows\r\n${'a'.repeat(60)}!`,
    'story/quest.bin': concat([new Uint8Array(4096), Buffer.from('Ember\0', 'utf16le'), utf8('icons\\Ember.tex\0')]),
    'broken.bin': BROKEN,
  });
  files[Buffer.from(files).indexOf(BROKEN) + 5] ^= 1;
  const fields = [int('level', 12), text('bitmap', ICON)];
  return { 'files.arc': files, 'items.arz': await writeArz([{ path: 'records/sword.dbr', fields }]) };
}

const hitsOf = ({ page }: App) => page.getByRole('tree', { name: 'Hits' }).getByRole('treeitem');

async function find({ page }: App, kind: string, typed: string) {
  await page.getByRole('combobox', { name: /^as/ }).selectOption(kind);
  await page.getByRole('searchbox', { name: 'Search contents' }).fill(typed);
  await page.keyboard.press('Enter');
}

test('finds text, opens each kind of hit, and keeps the results', async ({ app, page }) => {
  await app.open(await archives());
  await app.button('Search').click();
  await find(app, 'Text', 'ember');
  await expect(app.view).toContainText('4 hits in 3 files, of 5 searched');
  await app.button('Show which').click();
  await expect(page.getByRole('grid', { name: 'Findings' })).toContainText('broken.bin');
  await app.button('Back to the hits').click();

  await hitsOf(app).filter({ hasText: 'The EMBER glows' }).click();
  await expect(app.tab('Text')).toHaveAttribute('aria-selected', 'true');
  await expect(app.view.getByText('The EMBER glows')).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole('tree', { name: 'Hits' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(hitsOf(app).and(page.locator('[aria-selected=true]'))).toHaveText('0x1000EmberUTF-16');
  await page.keyboard.press('Enter');
  await expect(app.tab('Hex')).toHaveAttribute('aria-selected', 'true');
  await expect(app.view.getByText('00001000').first()).toBeInViewport();
  await page.goBack();
  await hitsOf(app).filter({ hasText: 'bitmap = ' }).click();
  await expect(app.tab('Record')).toHaveAttribute('aria-selected', 'true');

  await app.row('story').click();
  await app.tab('Search here').click();
  await find(app, 'Hex bytes', '45 ?? 6D');
  await expect(app.view).toContainText('1 hit in 1 file, of 2 searched');
  await find(app, 'Expression', 'a(');
  await expect(app.alert).toContainText('unterminated group');
});

test('stops a runaway expression, then goes to a file by the palette and asks who mentions it', async ({
  app,
  page,
}) => {
  await app.open(await archives());
  await app.button('Search').click();
  await find(app, 'Expression', '^(a+)+$');
  await app.button(/^Cancel/).click();
  await expect(app.view).toContainText('The search was cancelled');

  await page.keyboard.press('Control+K');
  await page.keyboard.type('EMBER icons\\');
  await page.keyboard.press('Enter');
  await expect(app.view.getByRole('heading', { name: 'ember.tex' })).toBeVisible();
  await app.choose('More for this file', 'Who mentions this file?');
  await expect(app.view).toContainText('2 hits in 2 files');
  await expect(hitsOf(app).locator('mark')).toHaveText([/^icons.ember\.tex$/i, /^icons.ember\.tex$/i]);

  await page.keyboard.press('Control+K');
  await page.getByRole('combobox', { name: 'Path, name or action' }).fill('veri');
  await page.keyboard.press('Enter');
  await expect(app.view.getByRole('heading', { name: 'Verify' })).toBeVisible();
});

commandTest('rummage search', async ({ shell }) => {
  shell.write(await archives());
  const all = shell.run('search', 'files.arc', 'items.arz', '--text', 'ember', '--json');
  expect(all.json()).toMatchObject([
    { path: 'story/notes.txt', line: 401, offset: 3204, match: 'EMBER' },
    { path: 'story/quest.bin', offset: 4096, length: 10, encoding: 'utf-16le' },
    { path: 'story/quest.bin', offset: 4114 },
    { path: 'records/sword.dbr', field: 'bitmap' },
  ]);
  expect([all.status, all.stderr]).toEqual([1, expect.stringContaining('broken.bin')]);

  const inStory = (...words: string[]) => shell.run('search', 'files.arc', '--match', 'story/*', ...words);
  expect(inStory('--regex', 'EMB.R', '--match-case')).toMatchObject({
    status: 0,
    lines: ['story/notes.txt:401: The EMBER glows'],
  });
  expect(inStory('--mentions', ICON, '--files').lines).toEqual(['story/quest.bin']);
  expect(inStory('--hex', '0D 0A', '--max-hits', '3').lines).toHaveLength(3);
  expect(inStory().status).toBe(2);
});
