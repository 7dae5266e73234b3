import { readFileSync } from 'node:fs';
import { float, text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { test as pageTest } from './support/app';
import { expect, test } from './support/command';

const CASES = new URL('cases/', import.meta.url);

test('names in a code page that was not chosen keep their bytes through extract and pack', async ({ shell }) => {
  shell.write({ 'a.mpq': readFileSync(new URL('names-gbk.mpq', CASES)) });
  shell.run('extract', 'a.mpq', '--out', 'x');
  expect(shell.run('pack', 'x', '--out', 'b.mpq').status).toBe(0);
  expect(shell.run('list', 'b.mpq', '--codepage', 'gbk').stdout).toContain('war3mapImported/英雄.txt');
});

test('the copy of another locale is named as needing its base', async ({ shell }) => {
  shell.write({ 'a.mpq': readFileSync(new URL('two-locales.mpq', CASES)) });
  shell.run('extract', 'a.mpq', '--out', 'x');
  const { status, stderr } = shell.run('pack', 'x', '--out', 'b.mpq');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/menu \(de-DE\).txt was left out.*--base/)]);
  expect(shell.run('list', 'b.mpq').stdout).toContain('text/menu.txt');
});

test('small floats, empty records and text that looks like UTF-8 come back from extract and pack', async ({
  shell,
}) => {
  const fields = [text('templateName', 'a.tpl'), float('chance', 4e-7), text('note', 'cafÃ©')];
  const records = [
    { path: 'records/a.dbr', fields },
    { path: 'records/blank.dbr', fields: [] },
  ];
  shell.write({ 'a.arz': await writeArz(records) });
  shell.run('extract', 'a.arz', '--out', 'x');
  shell.write({ 'x/a.tpl': 'Variable\n{\nname = "chance"\ntype = "real"\n}' });
  expect(shell.run('pack', 'x', '--out', 'b.arz').status).toBe(0);
  expect(shell.run('query', 'b.arz', '--where', '', '--columns', 'chance,note', '--json').json()).toEqual([
    { path: 'records/a.dbr', chance: 4e-7, note: 'cafÃ©' },
    { path: 'records/blank.dbr', chance: null, note: null },
  ]);
});

pageTest('a CSV with texts goes back in without its text archive, and brings only its edits', async ({ app, page }) => {
  const record = (name: string, kind: string, note: string) => ({
    path: `records/${name}.dbr`,
    fields: [text('templateName', 'a.tpl'), text('kind', kind), text('note', note)],
  });
  await app.open({
    'database.arz': await writeArz([record('a', 'Life', '-'), record('b', 'Life', '=1'), record('c', 'Cold', 'x')]),
    'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'Life=Health\n' }),
  });
  await app.button('Query').click();
  await expect(page.getByRole('gridcell', { name: 'Health' })).toHaveCount(2);
  const csv = Buffer.from((await app.download(() => app.choose('Export rows', 'As CSV'))).bytes).toString();
  expect(csv).toContain('records/a.dbr,Life,Health,-\r\n');
  await expect(page.getByText('an apostrophe was put before 1 cell')).toBeVisible();

  await app.button('Close Text_EN.arc').click();
  await expect(page.getByRole('gridcell', { name: 'Life' })).toHaveCount(2);
  const [path] = app.write({ 'rows.csv': csv.replace('Life', 'Fire') });
  const picking = page.waitForEvent('filechooser');
  await app.choose('Edit rows', 'Import a CSV…');
  await (await picking).setFiles(path);
  await expect(page.getByRole('dialog')).toContainText('1 field in 1 record');
  await app.button('Apply').click();
  await expect(page.getByRole('gridcell', { name: 'Fire' })).toHaveCount(1);
});
