import { execFileSync } from 'node:child_process';
import { readFileSync, utimesSync } from 'node:fs';
import { grfOf, lockedRow, packedRow } from '../src/testing/grf';
import { int, text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { COMMAND, expect, test } from './support/command';

const versions = async () => ({
  'old.grf': await archiveOf('grf-200', { 'data/a.txt': 'old', 'data/gone.txt': 'gone' }),
  'new.grf': await archiveOf('grf-200', { 'data/a.txt': 'new', 'data/b.txt': 'b' }),
});

test('cat, info and merge see the stack', async ({ shell }) => {
  shell.write(await versions());
  expect(shell.run('merge', 'old.grf', 'new.grf', '--out', 'all.grf').status).toBe(0);
  expect(shell.run('cat', 'all.grf', '--path', 'DATA\\a.txt')).toMatchObject({ status: 0, stdout: 'new' });
  expect(shell.run('cat', 'all.grf', '--path', 'none')).toMatchObject({ status: 2, stdout: '' });
  expect(shell.run('info', 'all.grf', '--json').json()).toMatchObject([{ format: 'GRF 0x200', entryCount: 3 }]);
  expect(shell.run('merge', 'old.grf', 'new.grf', '--out', 'old.grf', '--overwrite').status).toBe(2);
});

test('diff --patch writes the file that it names, and without one lays NEW over OLD', async ({ shell }) => {
  shell.write(await versions());
  expect(shell.run('diff', 'old.grf', 'new.grf', '--patch', 'p.thor', '--target', 'my.grf').status).toBe(1);
  expect(shell.run('list', 'old.grf', 'p.thor').lines.sort()).toEqual(['data/a.txt', 'data/b.txt']);
  expect(shell.run('info', 'p.thor').stdout).toContain('Patches: my.grf');
  for (const position of [0, 1, 2]) {
    const { json } = shell.run('diff', ...['old.grf', 'new.grf'].toSpliced(position, 0, '--patch'), '--json');
    expect(json().map(({ path, change }) => `${change} ${path}`)).toEqual(['changed data/a.txt', 'added data/b.txt']);
  }
});

test('pack excludes files of the folder and removes files of the base', async ({ shell }) => {
  shell.write({ ...(await versions()), 'data/c.txt': 'c', 'data/art/c.psd': 'c', 'data/notes.md': 'c' });
  const globs = ['--exclude', '*.psd', '--exclude', 'notes.md', '--remove', '*gone*', '--remove', 'typo'];
  expect(shell.run('pack', 'data', '--base', 'old.grf', '--out', 'a.grf', ...globs).stderr).toContain(
    'no path matches typo',
  );
  expect(shell.run('list', 'a.grf').lines.sort()).toEqual(['data/a.txt', 'data/c.txt']);
});

test('the same files build the same bytes, whatever their dates', ({ shell }) => {
  shell.write({ 'one/a.txt': 'a', 'one/b/c.txt': 'c', 'two/b/c.txt': 'c', 'two/a.txt': 'a' });
  utimesSync(shell.path('two/a.txt'), 0, 0);
  for (const kind of ['arc', 'mpq']) {
    const [one, two] = ['one', 'two'].map((folder) => {
      shell.run('pack', folder, '--out', `${folder}.${kind}`);
      return readFileSync(shell.path(`${folder}.${kind}`));
    });
    expect(one).toEqual(two);
  }
});

test('a folder of sources is a layer that holds all its records', async ({ shell }) => {
  const fields = [text('templateName', 'a.tpl'), text('Class', 'Item'), int('level', 1)];
  const source = (level: string) => `templateName,a.tpl,\r\nClass,Item,\r\nlevel,${level},\r\n`;
  shell.write({
    'database.arz': await writeArz([{ path: 'records/a.dbr', fields }]),
    'Fire/records/a.dbr': source('1'),
    'Fire/records/b.dbr': source('7'),
    'Fire/.git/HEAD': 'ref',
  });
  expect(shell.run('list', 'database.arz', 'Fire', '--json').json()).toMatchObject([
    { archive: 'Fire.arz' },
    { archive: 'Fire.arz' },
  ]);
  expect(shell.run('query', 'database.arz', 'Fire', '--where', 'level:>5').stdout).toBe(
    'path,level\r\nrecords/b.dbr,7\r\n',
  );
  shell.write({ 'Fire/records/b.dbr': source('high') });
  expect(shell.run('list', 'database.arz', 'Fire')).toMatchObject({
    status: 1,
    lines: ['records/a.dbr'],
    stderr: expect.stringContaining('records/b.dbr'),
  });
});

test('a key comes from the environment', ({ shell }) => {
  const content = 'the hidden words '.repeat(9);
  shell.write({ 'a.grf': grfOf([lockedRow(packedRow('a.txt', new TextEncoder().encode(content)), 'sesame')]) });
  const env = { ...process.env, RUMMAGE_KEY: 'sesame' };
  const words = [COMMAND, 'cat', shell.path('a.grf'), '--path', 'a.txt'];
  expect(execFileSync(process.execPath, words, { env, encoding: 'utf8' })).toBe(content);
});
