import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** A folder may import from those on later lines, and from no other. */
const LAYERS = [
  ['ui', 'cli'],
  ['workers'],
  ['library'],
  ['workspace'],
  ['games'],
  ['assets'],
  ['archives'],
  ['model'],
  ['codecs'],
  ['bytes'],
];
const levelOf = (folder: string) => LAYERS.findIndex((folders) => folders.includes(folder));

const UI_PACKAGES = /^(react|zustand|lucide-react|three|@codemirror)/;

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.ts$|^testing\/|node_modules/.test(path))
  .map((path) => ({ path, folder: path.split('/')[0], text: readFileSync(`src/${path}`, 'utf8') }));

const imports = sources.flatMap(({ path, folder, text }) =>
  Array.from(text.matchAll(/(?:from |import |import\()'([^']+)'/g), ([, target]) => ({ path, folder, target })),
);

test('every source file lies in a layer', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(sources.filter(({ folder }) => levelOf(folder) < 0).map(({ path }) => path)).toEqual([]);
});

test('imports point down only', () => {
  const upward = imports.filter(({ path, folder, target }) => {
    if (!target.startsWith('.') || /package.json$|\/samples/.test(target)) return false;
    const [imported] = posix.join(posix.dirname(path), target).split('/');
    return imported !== folder && levelOf(imported) <= levelOf(folder);
  });
  expect(upward).toEqual([]);
});

test('only ui knows React, and only cli knows Node', () => {
  expect(imports.filter(({ folder, target }) => UI_PACKAGES.test(target) && folder !== 'ui')).toEqual([]);
  expect(imports.filter(({ folder, target }) => target.startsWith('node:') && folder !== 'cli')).toEqual([]);
});
