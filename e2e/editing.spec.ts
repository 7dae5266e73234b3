import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type { Field } from '../src/model/records';
import { bool, float, int, text, writeArz } from '../src/testing/records';
import { archiveOf, drop, pathsOf, readFile } from '../src/testing/workspace';
import { storedFields } from '../src/workspace/importing/record-edits';
import { type App, expect, test } from './support/app';
import { countKeptSets } from './support/kept-edits';

const FILES = { 'data/a.txt': 'A', 'data/b.txt': 'B', 'data/몬스터/orc.txt': 'orc', 'top.txt': 'top' };

async function textsIn(name: string, bytes: Uint8Array<ArrayBuffer>) {
  const { catalog } = await drop({ [name]: bytes });
  const texts = await Promise.all(
    Array.from(catalog.files, async (file) => new TextDecoder().decode(await readFile(catalog, file))),
  );
  return Object.fromEntries(pathsOf(catalog).map((path, index) => [path, texts[index]]));
}

async function save(app: App, contents?: number, kind?: RegExp) {
  await app.button('Save…').click();
  if (contents !== undefined)
    await app.page.getByLabel('Contents').and(app.page.locator('select')).selectOption({ index: contents });
  if (kind)
    await app.page
      .getByRole('dialog')
      .getByLabel('Kind')
      .selectOption({ label: await app.page.getByRole('option', { name: kind }).innerText() });
  return app.download(app.button('Save'));
}

async function choosing(page: Page, act: () => Promise<unknown>, paths: string[]) {
  const chooser = page.waitForEvent('filechooser');
  await act();
  await (await chooser).setFiles(paths);
}

test('a drag that rests at the edge of the tree scrolls it', async ({ app }) => {
  const files = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`file${index}.txt`, 'text']));
  await app.open(app.write({ 'data.grf': await archiveOf('grf-200', files) }));
  await expect(app.row('file0.txt')).toBeVisible();
  const { y, height } = await app.tree.boundingBox();
  await app.drop(app.write({ 'goblin.txt': 'goblin' }), { x: 100, y: y + height - 5 }, () =>
    expect.poll(() => app.tree.evaluate((tree) => tree.scrollTop)).toBeGreaterThan(0),
  );
  await expect(app.status).toContainText('101 files');
});

test('files are added, replaced, renamed and deleted, and saved whole and as a patch', async ({ app, page }) => {
  const original = await archiveOf('grf-200', FILES);
  const [path] = app.write({ 'data.grf': original });
  await app.open([path]);
  await app.row('data').click();
  const box = await app.row('몬스터').boundingBox();
  await app.drop(app.write({ 'goblin.txt': 'goblin' }), { x: 100, y: (box?.y ?? 0) + 10 });
  await expect(app.row('goblin.txt')).toBeVisible();

  await app.row('a.txt').click();
  await choosing(page, () => app.choose('More for this file', 'Replace with'), app.write({ 'other.txt': 'a new A' }));
  await expect(app.view).toContainText('a new A');
  await expect(app.row('a.txt').getByRole('img', { name: 'Edited' })).toBeVisible();

  await app.row('b.txt').click();
  await page.keyboard.press('F2');
  await page.getByLabel('New path').fill('TOP.txt');
  await page.keyboard.press('Enter');
  await expect(app.alert).toContainText('exists already');
  await page.getByLabel('New path').fill('data\\moved\\c.txt');
  await page.keyboard.press('Enter');
  await expect(app.row('c.txt')).toBeVisible();

  await app.row('top.txt').click();
  await page.keyboard.press('Delete');
  await expect(app.row('top.txt')).toHaveCount(0);
  await page.keyboard.press('Control+z');
  await expect(app.row('top.txt')).toBeVisible();
  await page.keyboard.press('Control+y');
  await expect(app.row('top.txt')).toHaveCount(0);

  const expected = {
    'data/a.txt': 'a new A',
    'data/moved/c.txt': 'B',
    'data/몬스터/orc.txt': 'orc',
    'data/몬스터/goblin.txt': 'goblin',
  };
  const whole = await save(app);
  expect([whole.name, await textsIn(whole.name, whole.bytes)]).toEqual(['data-edited.grf', expected]);

  const patch = await save(app, 1, /THOR/);
  const { catalog } = await drop({ 'data.grf': original, [patch.name]: patch.bytes });
  expect([patch.name, pathsOf(catalog).sort()]).toEqual(['data-patch.thor', Object.keys(expected).sort()]);
  expect(readFileSync(path).equals(original)).toBe(true);
});

test('unsaved edits survive a reload, and saved ones are not offered again', async ({ app, page }) => {
  const paths = app.write({ 'data.grf': await archiveOf('grf-200', FILES) });
  const storedSets = () => page.evaluate(countKeptSets);
  await app.open(paths);
  await app.row('top.txt').click();
  await choosing(
    page,
    () => app.choose('More for this file', 'Replace with'),
    app.write({ 'new.txt': 'an hour of work' }),
  );
  await expect.poll(storedSets).toBe(1);

  await page.reload();
  await app.open(paths);
  await app.button('Restore').click();
  await app.row('top.txt').click();
  await expect(app.view).toContainText('an hour of work');
  const { name, bytes } = await save(app);
  expect(await textsIn(name, bytes)).toEqual({ ...FILES, 'top.txt': 'an hour of work' });
  await app.button('It arrived').click();
  await expect.poll(storedSets).toBe(0);
});

test('a new archive is made from a folder, and saved beside a namesake without touching it', async ({ app, page }) => {
  await page.evaluate(async () => {
    const folder = await navigator.storage.getDirectory();
    await folder.getFileHandle('mine.mpq', { create: true });
    Object.assign(window, { showDirectoryPicker: async () => folder });
  });
  const [file] = app.write({ 'mod/units/footman.txt': 'footman' });
  await app.choose('Open', 'A new archive');
  await page.getByLabel('Kind').selectOption('warcraft3');
  await page.getByLabel('File name').fill('mine.mpq');
  await choosing(page, () => app.button('From a folder…').click(), [file.replace(/.units.footman\.txt$/, '')]);
  await app.button('Add').click();
  await expect(app.row('units')).toBeVisible();

  await app.button('Save…').click();
  await app.button('Save into a folder…').click();
  await expect(page.getByText('Saved mine (2).mpq')).toBeVisible();
  const [namesake, saved] = await page.evaluate(async () => {
    const folder = await navigator.storage.getDirectory();
    const read = async (name) => [
      ...new Uint8Array(await (await (await folder.getFileHandle(name)).getFile()).arrayBuffer()),
    ];
    return [await read('mine.mpq'), await read('mine (2).mpq')];
  });
  expect(namesake).toEqual([]);
  expect(await textsIn('a.mpq', Uint8Array.from(saved))).toMatchObject({ 'units/footman.txt': 'footman' });
});

test('a CSV, a bulk edit and a cell ask for the types that nothing tells', async ({ app, page }) => {
  const record = (name: string, ...fields: Field[]) => ({
    path: `records/${name}.dbr`,
    fields: [text('templateName', `database/templates/${name}.tpl`), ...fields],
  });
  const records = [record('a', int('mixed', 1)), record('b', float('mixed', 1)), record('c'), record('d')];
  const dialog = page.getByRole('dialog');
  await app.open({ 'database.arz': await writeArz(records) });
  await app.button('Query').click();
  await page.getByRole('combobox', { name: 'Query' }).fill('mixed:* OR NOT mixed:*');
  await page.keyboard.press('Enter');

  const csv = app.write({ 'rows.csv': 'path,mixed,remark\nrecords/c.dbr,2.5,ask Ann' });
  await choosing(page, () => app.choose('Edit rows', 'Import a CSV…'), csv);
  await expect(dialog).toContainText('Choose the types first');
  await dialog.getByLabel('Type of mixed').selectOption('int');
  await expect(dialog).toContainText('takes a whole number');
  await expect(app.button('Apply')).toBeDisabled();
  await dialog.getByLabel('Type of mixed').selectOption('float');
  await expect(dialog).toContainText('1 field in 1 record');
  await app.button('Apply').click();

  await page
    .getByRole('row', { name: /d\.dbr/ })
    .getByRole('gridcell')
    .nth(1)
    .dblclick();
  await page.getByLabel('Value of mixed').fill('1');
  await page.keyboard.press('Enter');
  await dialog.getByLabel('Type of mixed').selectOption('bool');
  await app.button('Apply').click();
  await expect(dialog).toHaveCount(0);

  await app.choose('Edit rows', 'Change a field in every row…');
  await dialog.getByRole('combobox', { name: /^Field/ }).selectOption('A new field…');
  await dialog.getByRole('textbox', { name: 'Key' }).fill('glow');
  await dialog.getByRole('textbox', { name: 'Value' }).fill('3');
  await dialog.getByLabel('Type of glow').selectOption('int');
  await expect(dialog).toContainText('4 fields in 4 records');
  await app.button('Apply').click();
  await expect(page.getByText('Changed 4 records')).toBeVisible();

  const template = 'Variable\n{\nname = "aura"\ntype = "real"\n}';
  const box = await app.row('a.dbr').boundingBox();
  await app.drop(app.write({ 'c.tpl': template, 'more.csv': 'path,aura\nrecords/c.dbr,4' }), {
    x: 100,
    y: (box?.y ?? 0) + 10,
  });
  await expect(dialog).toContainText('1 field in 1 record');
  await app.button('Apply').click();
  await expect(app.button('Undo').first()).toHaveAttribute('title', 'Undo: Import more.csv');

  const { workspace, catalog } = await drop({ 'saved.arz': (await save(app)).bytes });
  expect([await storedFields(workspace, catalog, 2), await storedFields(workspace, catalog, 3)]).toEqual([
    record('c', float('aura', 4), int('glow', 3), float('mixed', 2.5)).fields,
    record('d', int('glow', 3), bool('mixed', 1)).fields,
  ]);
});
