import { readFileSync } from 'node:fs';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/command';

const record = (link: string) => `templateName,database/templates/a.tpl,\r\nClass,Item,\r\nnext,${link},\r\n`;

test('a record is not its own user through a cycle', ({ shell }) => {
  shell.write({ 'records/a.dbr': record('records/b.dbr'), 'records/b.dbr': record('records/a.dbr') });
  shell.run('pack', 'records', '--out', 'a.arz');
  const { json } = shell.run('refs', 'a.arz', '--to', 'records/a.dbr', '--transitive', '--json');
  expect(json().map(({ path }) => path)).toEqual(['records/b.dbr']);
});

test('a diff gives the values of a .dbr in text form that only one version has', async ({ shell }) => {
  shell.write({
    'old.arc': await archiveOf('arc-grim-dawn', { 'gone.dbr': record('old.dbr') }),
    'new.arc': await archiveOf('arc-grim-dawn', { 'fresh.dbr': record('new.dbr') }),
  });
  const { stdout } = shell.run('diff', 'old.arc', 'new.arc', '--csv');
  expect(stdout).toMatch(/^fresh\.dbr,added,,,next,,,new\.dbr,/m);
  expect(stdout).toMatch(/^gone\.dbr,removed,,,next,,old\.dbr,,/m);
});

test('a search says when a file was too large for a long match to be certain', async ({ shell }) => {
  shell.write({ 'a.grf': await archiveOf('grf-200', { 'huge.txt': new Uint8Array(2 ** 26 + 1).fill(0x20) }) });
  expect(shell.run('search', 'a.grf', '--regex', 'from.*to').stderr).toMatch(/huge\.txt.*missed/);
});

test('--codepage reads the text of a GRF as Western, and --names does not', async ({ shell }) => {
  const table = new Uint8Array(Buffer.from('501#°¡#\r\n502#°¡#\r\n', 'latin1'));
  shell.write({ 'a.grf': await archiveOf('grf-200', { 'a.txt': table }) });
  expect(shell.run('search', 'a.grf', '--text', '501', '--codepage', '1252').stdout).toContain('501#°¡#');
  expect(shell.run('search', 'a.grf', '--text', '501', '--names', 'western').stdout).toContain('501#가#');
});

test('the report of a converting export counts the cells that were guarded against a spreadsheet', async ({
  shell,
}) => {
  shell.write({ 'a.grf': await archiveOf('grf-200', { 'a.tsv': 'id\tvalue\n1\t=1+1\n2\t-\n' }) });
  shell.run('extract', 'a.grf', '--convert', '--out', 'x');
  expect(readFileSync(shell.path('x/rummage-report.txt'), 'utf8')).toMatch(
    /a\.tsv: an apostrophe was put before 1 cell /,
  );
});

test('a GRF without its table is refused with a pointer to the scan', async ({ shell }) => {
  shell.write({ 'a.grf': (await archiveOf('grf-200', { 'a.txt': 'text '.repeat(99) })).slice(0, 60) });
  expect(shell.run('list', 'a.grf')).toMatchObject({ status: 2, stderr: expect.stringContaining('--scan') });
});
