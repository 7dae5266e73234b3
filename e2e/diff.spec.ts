import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { CORPUS, corpusPath } from '../src/testing/corpus';
import { float, int, text, writeArz } from '../src/testing/records';
import { archiveOf, drop, pathsOf, readFile } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { toPng } from '../src/workspace/convert/png';
import { expect, test } from './support/app';
import { test as commandTest } from './support/command';

const changesIn = (page: Page) => page.getByRole('tree', { name: 'Changes' });
const detailIn = (page: Page) => page.getByRole('region', { name: 'The selected change' });
const asText = (bytes: Uint8Array) => Buffer.from(bytes).toString();

async function databases() {
  const axe = (...damage: number[]) => ({
    path: 'records/axe.dbr',
    fields: [text('itemNameTag', 'tagAxe'), float('damage', ...damage)],
  });
  const plain = (path: string, level: number) => ({ path: `records/${path}.dbr`, fields: [int('level', level)] });
  return {
    'old.arz': await writeArz([axe(1, 2, 3), plain('same', 1), plain('gone', 2), plain('here', 3)]),
    'new.arz': await writeArz([plain('there/here', 3), plain('fresh', 4), plain('same', 1), axe(1, 2.5, 3)]),
    'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'tagAxe=Rusty Axe\n' }),
  };
}

test('two databases dropped together are compared, browsed by key and saved', async ({ app, page }) => {
  await app.open(await databases());
  await app.button('Diff').click();
  const [changes, detail] = [changesIn(page), detailIn(page)];
  await expect(changes.getByRole('treeitem')).toHaveText([
    /^records/,
    /^there/,
    'here.dbr',
    'axe.dbr(Rusty Axe)',
    'fresh.dbr',
    'gone.dbr',
  ]);
  await expect(detail).toContainText('records/here.dbr');
  await changes.press('ArrowDown');
  await expect(detail.getByRole('gridcell')).toHaveText(['damage#2', '2', '2.5', '+0.5']);

  await app.button('Go to new').click();
  await expect(app.view.getByRole('heading', { name: 'axe.dbr', exact: true })).toBeVisible();
  await page.goBack();
  await expect(detail.getByRole('gridcell').first()).toHaveText('damage#2');

  const notes = await app.download(() => app.choose('Export as', 'Patch notes'));
  expect(asText(notes.bytes)).toContain('- Rusty Axe (records/axe.dbr)\n  - damage: #2 2 → 2.5\n');
  await app.button('1 moved').click();
  const zip = await readZip((await app.download(() => app.choose('Export as', 'ZIP'))).bytes);
  expect([...zip.keys()].sort()).toEqual(['records/axe.dbr', 'records/fresh.dbr']);

  await page.getByLabel('Old version').selectOption('under');
  await expect(app.button('2 added')).toBeVisible();
  await expect(app.button(/removed/)).toHaveCount(0);
});

test('tables, text, pictures, other bytes and damage each get their view', async ({ app, page }) => {
  const version = (step: number) =>
    archiveOf('grf-200', {
      'a.txt': 'kept '.repeat(40),
      'b.csv': `id,cost\n1,5\n2,${7 + step}\n`,
      'c.lua': `x = 1\ny = ${2 + step}\n`,
      'd.png': toPng({ width: 2, height: 2, rgba: new Uint8Array(16).fill(255).fill(step * 90, 0, 3) }),
      'e.bin': new Uint8Array(9000).fill(step, 40, 41).fill(step * 0xab, 8000, 8002),
    });
  await app.open({ 'old.grf': await version(0), 'new.grf': (await version(1)).fill(0xff, 50, 56) });
  await app.button('Diff').click();
  const [changes, detail] = [changesIn(page), detailIn(page)];
  await expect(changes.getByRole('treeitem', { name: 'a.txt, unreadable' })).toBeVisible();
  await expect(detail).toContainText('in the new version (new.grf)');
  await changes.getByText('b.csv').click();
  await expect(detail.getByRole('gridcell')).toHaveText(['2', 'cost', '7', '8', '+1']);
  await changes.getByText('c.lua').click();
  await expect(detail.locator('del, ins')).toHaveText(['y = 2', 'y = 3']);
  await changes.getByText('d.png').click();
  await expect(detail).toContainText('1 pixel differs');
  await expect(detail.getByRole('figure')).toHaveCount(2);
  await detail.getByRole('combobox', { name: 'Show' }).selectOption('overlaid');
  await expect(detail.getByRole('figure').getByRole('img')).toHaveCount(2);
  await expect(detail.getByRole('figure')).toHaveCount(1);
  await changes.getByText('e.bin').click();
  await app.button('Next difference').click();
  await expect(detail).toContainText('Range 2 of 2: 0x1F40 to 0x1F41');
  await expect(detail.locator('ins', { hasText: 'AB' }).first()).toBeInViewport();
});

test('a diff saved as a patch turns the old version into the new', async ({ app, page }) => {
  await app.open({
    'old.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'same', 'b.txt': 'old' }),
    'new.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'same', 'b.txt': 'new', 'c.txt': 'more' }),
  });
  await app.button('Diff').click();
  await app.button('Save a patch…').click();
  const patch = await app.download(app.button('Save'));
  const { catalog } = await drop({ [patch.name]: patch.bytes });
  expect([patch.name, ...pathsOf(catalog)]).toEqual(['new-patch.arc', 'b.txt', 'c.txt']);
  expect(asText(await readFile(catalog, 0))).toBe('new');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('edits are listed as changes, and reverted', async ({ app, page }) => {
  await app.open({
    'one.arc': await archiveOf('arc-grim-dawn', { 'a.txt': 'alpha', 'b.txt': 'beta', 'c.txt': 'gamma' }),
  });
  for (const name of ['a.txt', 'b.txt']) {
    await app.row(name).click();
    await app.tree.press('Delete');
    await expect(app.row(name)).toHaveCount(0);
  }
  await app.button('Changes').click();
  await expect(detailIn(page).locator('del')).toHaveText('alpha');
  await app.button('Revert').click();
  await expect(detailIn(page).locator('del')).toHaveText('beta');
  await expect(app.rows).toHaveText([/a.txt/, /c.txt/]);
  await app.button('Revert all').click();
  await expect(app.view).toContainText('the archives are as on disk');
  await expect(app.rows).toHaveCount(3);
});

test('real GRFs of two versions hold the same files', async ({ app }) => {
  test.skip(!CORPUS);
  await app.open([corpusPath('grf/v102-small.grf'), corpusPath('grf/v200-small.grf')]);
  await app.button('Diff').click();
  await expect(app.view).toContainText('No changes');
});

commandTest('rummage diff prints the changes and says so in its status', async ({ shell }) => {
  shell.write(await databases());
  const found = shell.run('diff', 'old.arz', 'new.arz', '--json', '--with', 'Text_EN.arc', '--out', 'out');
  expect(found.status).toBe(1);
  expect(found.json()).toEqual([
    {
      path: 'records/axe.dbr',
      change: 'changed',
      name: 'Rusty Axe',
      fields: [{ key: 'damage', type: 'float', old: [1, 2, 3], new: [1, 2.5, 3] }],
    },
    { path: 'records/fresh.dbr', change: 'added', fields: [{ key: 'level', type: 'int', old: null, new: [4] }] },
    { path: 'records/gone.dbr', change: 'removed', fields: [{ key: 'level', type: 'int', old: [2], new: null }] },
    { path: 'records/here.dbr', change: 'removed', movedTo: 'records/there/here.dbr' },
    { path: 'records/there/here.dbr', change: 'added', movedFrom: 'records/here.dbr' },
  ]);
  expect(readdirSync(shell.path('out/records'))).toEqual(['axe.dbr', 'fresh.dbr', 'there']);
  expect(readFileSync(shell.path('out/records/fresh.dbr'), 'utf8')).toBe('level,4,\r\n');
  expect(shell.run('diff', 'old.arz', 'new.arz', '--patch').stderr).toBe('1 changed, 2 added, 3 unchanged\n');
  expect(shell.run('diff', 'old.arz', 'old.arz')).toMatchObject({ status: 0, stdout: '' });
  expect(shell.run('diff', 'old.arz', 'missing.arz')).toMatchObject({ status: 2, stdout: '' });
});

commandTest('rummage diff writes a patch where --out is named like an archive', async ({ shell }) => {
  shell.write({
    'old.grf': await archiveOf('grf-200', { 'same.txt': 'same', 'edit.txt': 'old', 'gone.txt': 'gone' }),
    'new.grf': await archiveOf('grf-200', { 'same.txt': 'same', 'edit.txt': 'new' }),
  });
  expect(shell.run('diff', 'old.grf', 'new.grf', '--out', 'p.thor').stderr).toContain('p.thor written: 2 entries');
  expect(readFileSync(shell.path('p.thor'), 'latin1')).toMatch(/^ASSF/);
  expect(shell.run('diff', 'old.grf', 'p.thor', '--patch').stderr).toBe('1 changed, 1 removed, 1 unchanged\n');
  expect(shell.run('diff', 'old.grf', 'new.grf', '--out', 'old.grf')).toMatchObject({ status: 2, stdout: '' });
});
