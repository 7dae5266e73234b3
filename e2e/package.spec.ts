import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { noise } from '../src/testing/random';
import { archiveOf } from '../src/testing/workspace';
import { expect, type Shell, test } from './support/command';
import { checkExampleTypes, runBrowserExample, runNodeExamples, writeExamples } from './support/library-guide';

/** Without what npm passes to a script, which would point the inner npm at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name)),
);
const run = (cwd: string, program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** On Windows, npm and the commands that it installs are batch files, which only a shell can start. */
const runInShell = (cwd: string, program: string, ...words: string[]) =>
  execSync([program, ...words.map((word) => `"${word}"`)].join(' '), { cwd, env, stdio: 'pipe' });

/** What a commit of the working tree would hold. */
function copyCheckout(shell: Shell) {
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((path) => path && existsSync(path))) cpSync(file, shell.path(`checkout/${file}`));
  return shell.path('checkout');
}

const SOURCES = {
  'npm pack'(shell: Shell) {
    // The scripts would build again, under the feet of the other tests.
    runInShell('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', shell.folder);
    return shell.path(readdirSync(shell.folder).find((name) => name.endsWith('.tgz')) as string);
  },
  'a git URL'(shell: Shell) {
    const checkout = copyCheckout(shell);
    run(checkout, 'git', 'init');
    run(checkout, 'git', 'add', '.');
    run(checkout, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Snapshot');
    return `git+${pathToFileURL(checkout)}`;
  },
};

test('a clone has LF line ends, also where git is set to write CRLF', ({ shell }) => {
  const files = ['.ci/run', 'src/cli/main.ts'];
  run('.', 'git', '-c', 'core.autocrlf=true', 'checkout-index', `--prefix=${shell.folder}/`, ...files);
  for (const file of files) expect(readFileSync(shell.path(file), 'utf8')).not.toContain('\r');
});

test('the CI script fails without the corpus', ({ shell }) => {
  test.skip(process.platform === 'win32', 'It is a script for Debian');
  shell.write({ 'checkout/.ci/run': readFileSync('.ci/run') });
  expect(() => run(shell.folder, 'env', 'RUMMAGE_CORPUS=', 'bash', 'checkout/.ci/run')).toThrow('There is no corpus');
});

for (const [name, makeSource] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it extracts, serves the page and runs the library's guide`, async ({ shell, page }) => {
    test.setTimeout(300_000);
    const content = noise(7_000_000);
    shell.write({
      'user/package.json': '{}',
      'user/a.grf': await archiveOf('grf-200', { 'data/몬스터.bin': content, b: 'b' }),
    });
    const home = shell.path('user');
    runInShell(home, 'npm', 'install', '--prefer-offline', makeSource(shell));

    runInShell(home, `"${shell.path('user/node_modules/.bin/rummage')}"`, 'extract', 'a.grf', '--out', 'out');
    expect(readFileSync(shell.path('user/out/data/몬스터.bin')).equals(content)).toBe(true);

    // Without a shell in between, which would be all that the kill ends.
    const script = shell.path('user/node_modules/rummage/dist-cli/rummage.js');
    const server = spawn(process.execPath, [script, '--port', '0', '--no-open'], { cwd: home });
    try {
      const address = String((await once(server.stdout, 'data'))[0]).trim();
      expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
      await page.goto(address);
      await page.getByLabel('Open files').setInputFiles(shell.path('user/a.grf'));
      await expect(page.getByRole('status')).toContainText('2 files');
    } finally {
      server.kill();
    }

    await writeExamples(shell);
    runNodeExamples(shell);
    checkExampleTypes(shell);
    await runBrowserExample(shell, page);
  });
}
