import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, statSync, watch } from 'node:fs';
import { archiveOf } from '../src/testing/workspace';
import { COMMAND, expect, test } from './support/command';

for (const words of ['list a.grf', '--help']) {
  test(`${words} fails when its last write is cut short`, async ({ shell }) => {
    test.skip(process.platform === 'win32', 'Windows has no ulimit');
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`data/file${index}.txt`, 'x']));
    shell.write({ 'a.grf': await archiveOf('grf-200', files) });
    const script = `ulimit -f 1; "$0" "$1" ${words} > out.txt`;
    const result = spawnSync('sh', ['-c', script, process.execPath, COMMAND], { cwd: shell.folder, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 2, stderr: 'rummage: standard output: file too large\n' });
  });
}

test('a killed extract leaves no short file under a real name, and pack takes no leftover', async ({ shell }) => {
  const content = new Uint8Array(15_000_000);
  shell.write({ 'a.grf': await archiveOf('grf-200', { 'a.bin': content, 'b.bin': content, 'c.bin': content }) });
  mkdirSync(shell.path('out'));
  const watcher = watch(shell.path('out'));
  const command = spawn(process.execPath, [COMMAND, 'extract', 'a.grf', '--out', 'out'], { cwd: shell.folder });
  const [, firstName] = await once(watcher, 'change');
  command.kill('SIGKILL');
  watcher.close();
  await once(command, 'close');

  expect(firstName).toMatch(/\.unfinished$/);
  const named = readdirSync(shell.path('out')).filter((name) => name.endsWith('.bin'));
  expect(named.filter((name) => statSync(shell.path(`out/${name}`)).size !== content.length)).toEqual([]);

  // The kill may have come too late to leave this one behind.
  shell.write({ [`out/${firstName}`]: 'short', 'out/mine.unfinished': 'mine' });
  const packed = shell.run('pack', 'out', '--out', 'b.grf');
  expect([packed.status, packed.stderr]).toEqual([1, expect.stringContaining(`${firstName} was left out`)]);
  expect(shell.run('list', 'b.grf').lines.sort()).toEqual([...named, 'mine.unfinished'].sort());
});
