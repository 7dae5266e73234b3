import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { concat } from '../src/bytes/arrays';
import { archiveOf } from '../src/testing/workspace';
import { COMMAND, expect, type Shell, test } from './support/command';

/** Runs a program on the built library, in which `threads` counts those that were started. It has to end by itself. */
function runProgram(shell: Shell, code: string) {
  const program = `
    import { openAsBlob } from 'node:fs';
    import { open } from '${pathToFileURL(join(dirname(COMMAND), 'node.js'))}';
    let threads = 0;
    process.on('worker', () => threads++);
    ${code}`;
  const words = ['--pending-deprecation', '--input-type=module', '--eval', program];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: shell.folder,
    encoding: 'utf8',
    timeout: 30_000,
    env: { ...process.env, FORCE_COLOR: '0' },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout.trim();
}

test.beforeEach(async ({ shell }) => {
  // The size of the archive decides on threads, and unused bytes at its end are the quickest way to one.
  const large = async (text: string) =>
    concat([await archiveOf('grf-200', { same: 'same', text }), new Uint8Array(7_000_000)]);
  shell.write({ 'old.grf': await large('one'), 'new.grf': await large('two') });
});

test('a large job runs on threads, and the process ends with or without closing', ({ shell }) => {
  for (const declaration of ['await using', 'const']) {
    const code = `${declaration} stack = await open('old.grf'); console.log((await stack.verify()).bytes, threads > 0);`;
    expect(runProgram(shell, code)).toBe('7 true');
  }
});

test('closing ends a running job, and leaves the threads of another stack alone', ({ shell }) => {
  const code = `
    const [first, second] = await Promise.all([open('old.grf'), open('new.grf')]);
    const jobs = [first, second].map((stack) => stack.verify().then(({ bytes }) => bytes, ({ name }) => name));
    await first.close();
    console.log(...(await Promise.all(jobs)));`;
  expect(runProgram(shell, code)).toBe('RummageError 7');
});

test('a path and a Blob of a file are compared in either order', ({ shell }) => {
  const code = `
    const [path, blob] = [await open('old.grf'), await open(await openAsBlob('new.grf'))];
    console.log((await path.diff(blob)).summary, '/', (await blob.diff(path)).summary);`;
  expect(runProgram(shell, code)).toBe('1 changed, 1 unchanged / 1 changed, 1 unchanged');
});
