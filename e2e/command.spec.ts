import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { noise, prose } from '../src/testing/random';
import { int, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/command';

const grf = (files: Parameters<typeof archiveOf>[1]) => archiveOf('grf-200', files);

test('list shows a stack, later archives winning', async ({ shell }) => {
  shell.write({
    'b.grf': await grf({ 'data/몬스터/a.txt': 'old', 'x.bin': 'x' }),
    'a.grf': await grf({ 'data/몬스터/a.txt': 'newer' }),
  });
  expect(shell.run('list', 'b.grf', 'a.grf')).toMatchObject({
    status: 0,
    lines: ['x.bin', 'data/몬스터/a.txt'],
    stderr: '',
  });
  expect(shell.run('list', 'b.grf', 'a.grf', '--json', '--match', '*.TXT', '--names', 'western').json()).toMatchObject([
    { path: 'data/¸ó½ºÅÍ/a.txt', size: 5, archive: 'a.grf' },
  ]);
});

test('list measures the records whose size is not stored', async ({ shell }) => {
  shell.write({ 'tq.arz': await writeArz([{ path: 'a.dbr', fields: [int('level', 1, 2)] }], 'titan-quest') });
  expect(shell.run('list', 'tq.arz', '--json').json()).toMatchObject([{ path: 'a.dbr', size: 16 }]);
});

test('extract writes every byte, on threads too', async ({ shell }) => {
  const files = { 'big/huge.bin': noise(20_000_000), 'big/other.bin': noise(900_000, 2), 'text.txt': prose(50_000) };
  shell.write({ 'a.grf': await grf(files) });
  expect(shell.run('extract', 'a.grf', '--out', 'out/new')).toMatchObject({ status: 0, stdout: '' });
  for (const [path, bytes] of Object.entries(files))
    expect(readFileSync(shell.path(`out/new/${path}`)).equals(bytes)).toBe(true);
  expect(readdirSync(shell.path('out/new')).sort()).toEqual(['big', 'text.txt']);
});

test('extract stays inside its folder, and keeps what is there unless told otherwise', async ({ shell }) => {
  const files = { '../escape.txt': '1', 'linked/file.txt': '2', 'mine.txt': 'theirs', 'pointer.txt': '3' };
  shell.write({ 'a.arc': await archiveOf('arc-grim-dawn', files), 'out/mine.txt': 'mine', 'secret.txt': 'secret' });
  mkdirSync(shell.path('elsewhere'));
  // On Windows a symbolic link needs a privilege, but a junction and a hard link do not.
  symlinkSync(shell.path('elsewhere'), shell.path('out/linked'), 'junction');
  (process.platform === 'win32' ? linkSync : symlinkSync)(shell.path('secret.txt'), shell.path('out/pointer.txt'));
  const textAt = (path: string) => readFileSync(shell.path(path), 'utf8');

  const careful = shell.run('extract', 'a.arc', '--out', 'out');
  expect([careful.status, textAt('out/mine.txt'), textAt('out/__/escape.txt')]).toEqual([1, 'mine', '1']);
  expect(careful.stderr).toMatch(/mine\.txt exists already.*--overwrite/);

  shell.run('extract', 'a.arc', '--out', 'out', '--overwrite');
  expect([textAt('out/mine.txt'), textAt('out/pointer.txt'), textAt('secret.txt')]).toEqual(['theirs', '3', 'secret']);
  expect(readdirSync(shell.path('elsewhere'))).toEqual([]);
  expect(existsSync(shell.path('escape.txt'))).toBe(false);
});

test('a damaged entry gives status 1, and the rest is still written', async ({ shell }) => {
  const archive = await grf({ 'bad.txt': prose(9000), 'good.txt': 'fine' });
  shell.write({ 'sound.grf': archive });
  archive[300] ^= 0xff;
  shell.write({ 'a.grf': archive });
  expect(shell.run('verify', 'sound.grf')).toMatchObject({ status: 0, stdout: '' });
  expect(shell.run('verify', 'a.grf')).toMatchObject({
    status: 1,
    lines: [expect.stringMatching(/^error: a\.grf: bad\.txt: /)],
  });
  expect(shell.run('extract', 'a.grf', '--out', 'out').status).toBe(1);
  expect(readdirSync(shell.path('out')).sort()).toEqual(['bad.txt.incomplete', 'good.txt', 'rummage-report.txt']);
});

test('an unusable call gives status 2 and one plain message', async ({ shell }) => {
  shell.write({ 'empty.grf': '', 'a.grf': await grf({ a: '1' }) });
  const calls: [string[], RegExp][] = [
    [['list', 'missing.grf'], /missing\.grf: no such file/],
    [['list', 'empty.grf'], /empty\.grf: the file is empty/],
    [['list', 'a.grf', '--codepage', 'klingon'], /not a known code page/],
    [['extract', 'a.grf'], /--out/],
    [['extract', 'a.grf', '--out', 'a.grf'], /a\.grf: file already exists/],
    [['unpack', 'a.grf'], /"unpack" is not a command/],
    [['extrct', 'a.grf'], /Did you mean extract\?/],
    [['a.grf'], /such as list/],
    [['list'], /^rummage: missing required argument/],
    [['--port', 'high'], /--port takes a number/],
  ];
  for (const [words, message] of calls) {
    const { status, stdout, stderr } = shell.run(...words);
    expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
      status: 2,
      stdout: '',
      lines: [expect.stringMatching(message)],
    });
  }
  const help = shell.run('extract', '--help');
  expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining('--overwrite') });
  expect(shell.run('help', 'extract')).toMatchObject({ status: 0, stdout: help.stdout });
});

test('extract, then pack, gives the same content under the stored names', async ({ shell }) => {
  const files = { '/x.tex': '1', 'x.tex': '2', 's:/y.tex': '3', 'con/z.': '4', 'plain/file.txt': '5' };
  shell.write({ 'a.arc': await archiveOf('arc-grim-dawn', files) });
  shell.run('extract', 'a.arc', '--out', 'files');
  expect(shell.run('pack', 'files', '--out', 'b.arc').status).toBe(0);
  expect(shell.run('list', 'b.arc').lines.sort()).toEqual(Object.keys(files).sort());
  expect(shell.run('diff', 'a.arc', 'b.arc').status).toBe(0);
});

test('pack lays a folder over a base, and writes over nothing', async ({ shell }) => {
  const base = await grf({ 'data/몬스터/orc.txt': 'old', 'data/kept.txt': 'kept' });
  shell.write({ 'base.grf': base, 'mod/data/¸ó½ºÅÍ/orc.txt': 'new', 'mod/data/added.txt': 'added' });
  expect(shell.run('pack', 'mod', '--base', 'base.grf', '--out', 'new.grf').status).toBe(0);
  expect(shell.run('diff', 'base.grf', 'new.grf', '--json').json()).toMatchObject([
    { path: 'data/added.txt', change: 'added' },
    { path: 'data/몬스터/orc.txt', change: 'changed' },
  ]);

  expect(shell.run('pack', 'mod', '--out', 'new.grf').stderr).toMatch(/exists already/);
  expect(shell.run('pack', 'mod', '--base', 'base.grf', '--out', 'base.grf', '--overwrite').status).toBe(2);
  expect(readFileSync(shell.path('base.grf')).equals(base)).toBe(true);
  shell.write({ 'mod/data/ภาษา.txt': '' });
  expect(shell.run('pack', 'mod', '--out', 'thai.grf')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ภาษา'),
  });
  expect(readdirSync(shell.folder).sort()).toEqual(['base.grf', 'mod', 'new.grf']);
});
