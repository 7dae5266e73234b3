import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'vite';
import { bmpFile } from '../../src/testing/asset-files';
import { noise } from '../../src/testing/random';
import { int, text, writeArz } from '../../src/testing/records';
import { archiveOf } from '../../src/testing/workspace';
import { expect, type Shell } from './command';
import { serveBuild } from './serve';

const EXAMPLES = Array.from(
  readFileSync('docs/guide/library.md', 'utf8').matchAll(/^```ts\n(.*?)^```/gms),
  ([, code], index) => ({ file: `example-${index}.mts`, code, isForBrowser: code.includes('document.') }),
);

function node(cwd: string, ...words: string[]) {
  const env = { ...process.env, FORCE_COLOR: '0' };
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd,
    env,
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** Puts the guide's examples, and the archives that they name, into the folder `user`. */
export async function writeExamples(shell: Shell) {
  const weapon = (name: string, level: number) => ({
    path: `records/${name}.dbr`,
    fields: [text('Class', 'WeaponMelee_Sword'), int('levelRequirement', level)],
  });
  shell.write({
    ...Object.fromEntries(EXAMPLES.map(({ file, code }) => [`user/${file}`, code])),
    'user/data.grf': await archiveOf('grf-200', {
      'data/news.txt': 'First day',
      'data/icon.bmp': bmpFile(2, 2, 24, noise(16)),
      // Large enough for threads.
      'data/noise.bin': noise(7_000_000),
    }),
    'user/patch.thor': await archiveOf('thor', { 'data/news.txt': 'Second day' }),
    'user/database.arz': await writeArz([weapon('dagger', 5), weapon('sword', 50)]),
  });
}

/** Each prints what the comments in it say. */
export function runNodeExamples(shell: Shell) {
  const examples = EXAMPLES.filter(({ isForBrowser }) => !isForBrowser);
  expect(examples).not.toEqual([]);
  for (const { file, code } of examples) {
    const printed = node(shell.path('user'), '--throw-deprecation', file);
    expect(printed.trim().split('\n')).toEqual(code.match(/(?<=; \/\/ ).*/g));
  }
}

/** Strictly, with the package's own declarations, and without the types of Node. */
export function checkExampleTypes(shell: Shell) {
  const tsc = resolve('node_modules/typescript/bin/tsc');
  const files = EXAMPLES.map(({ file }) => file);
  for (const module of ['nodenext', 'preserve'])
    node(shell.path('user'), tsc, '--noEmit', '--strict', '--target', 'es2023', '--module', module, ...files);
}

export async function runBrowserExample(shell: Shell, page: Page) {
  const script = EXAMPLES.find(({ isForBrowser }) => isForBrowser)?.file;
  shell.write({
    'user/index.html': `<input type="file"><img><output></output><script type="module" src="./${script}"></script>`,
  });
  await build({ root: shell.path('user'), base: './', configFile: false, logLevel: 'error' });
  const server = await serveBuild(shell.path('user/dist'));
  try {
    await page.goto(server.url);
    await page.locator('input').setInputFiles(shell.path('user/data.grf'));
    await expect(page.locator('output')).toHaveText('new.grf');
    await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 2);
  } finally {
    server.close();
  }
}
