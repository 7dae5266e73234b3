import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** A folder may import from those on later lines, and from no other. */
const LAYERS = [
  ['ui', 'cli'],
  ['workers'],
  ['node.ts'],
  ['index.ts'],
  ['library'],
  ['workspace'],
  ['games'],
  ['assets'],
  ['archives'],
  ['model'],
  ['codecs'],
  ['bytes'],
];
const levelOf = (path: string) => LAYERS.findIndex((folders) => folders.includes(path.split('/')[0]));

const UI_PACKAGES = /^(react|zustand|lucide-react|three|@codemirror)/;
const KNOWS_NODE = /^(cli\/|library\/node\/|node\.ts)/;
const IMPORT = /^(?:import|export)(?:[^;']*? from)? '([^']+)'|import\('([^']+)'/gm;

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.ts$|^testing\/|node_modules/.test(path));

const isFile = (path: string) => existsSync(`src/${path}`) && statSync(`src/${path}`).isFile();

function resolve(from: string, specifier: string) {
  const path = posix.join(posix.dirname(from), specifier.split('?')[0]);
  return ['', '.ts', '.tsx', '/index.ts'].map((suffix) => posix.normalize(path + suffix)).find(isFile);
}

/** Every import, whether of values, of types alone or through `import()`. `to` is set for a file of the project. */
const imports = sources.flatMap((from) =>
  Array.from(readFileSync(`src/${from}`, 'utf8').matchAll(IMPORT), ([, named, specifier = named]) => ({
    from,
    specifier,
    to: specifier.startsWith('.') ? resolve(from, specifier) : undefined,
  })),
);
const inner = imports.flatMap(({ from, to }) => (to && to !== from && !to.startsWith('..') ? { from, to } : []));

/** One cycle for each link that closes one. */
function cyclesIn(links: readonly { from: string; to: string }[]) {
  const linksFrom = Map.groupBy(links, ({ from }) => from);
  const cycles: string[] = [];
  const done = new Set<string>();
  const visit = (node: string, trail: string[]) => {
    if (trail.includes(node)) return void cycles.push([...trail.slice(trail.indexOf(node)), node].join(' > '));
    if (done.has(node)) return;
    for (const next of new Set(linksFrom.get(node)?.map(({ to }) => to))) visit(next, [...trail, node]);
    done.add(node);
  };
  for (const node of linksFrom.keys()) visit(node, []);
  return cycles;
}

/** An import as a link between the two members, files or folders, of the nearest folder that holds both ends. */
function betweenSiblings({ from, to }: { from: string; to: string }) {
  const [source, target] = [from.split('/'), to.split('/')];
  const depth = source.findIndex((part, index) => part !== target[index]) + 1;
  return { from: source.slice(0, depth).join('/'), to: target.slice(0, depth).join('/') };
}

test('every source file lies in a layer, and its imports are found', () => {
  expect(inner.length).toBeGreaterThan(1000);
  expect(imports.filter(({ specifier, to }) => specifier.startsWith('.') && !to)).toEqual([]);
  expect(sources.filter((path) => levelOf(path) < 0)).toEqual([]);
});

test('imports point down only', () => {
  const crossing = inner.filter(({ from, to }) => from.split('/')[0] !== to.split('/')[0]);
  expect(crossing.filter(({ from, to }) => levelOf(to) <= levelOf(from))).toEqual([]);
});

test('a cycle between folders is found where no file is in one', () => {
  const links = [
    { from: 'a/x.ts', to: 'b/x.ts' },
    { from: 'b/y.ts', to: 'a/y.ts' },
  ];
  expect([cyclesIn(links), cyclesIn(links.map(betweenSiblings))]).toEqual([[], ['a > b > a']]);
});

test('no files or sibling folders import each other in a cycle', () => {
  expect(cyclesIn(inner.map(betweenSiblings))).toEqual([]);
});

test('only ui knows React, and only the command and the Node half of the library know Node', () => {
  expect(imports.filter(({ from, specifier }) => UI_PACKAGES.test(specifier) && !from.startsWith('ui/'))).toEqual([]);
  expect(imports.filter(({ from, specifier }) => specifier.startsWith('node:') && !KNOWS_NODE.test(from))).toEqual([]);
});

test('the command and the table of calls reach the workspace through the library alone', () => {
  const fronts = inner.filter(({ from }) => /^(cli\/|workers\/api)/.test(from));
  expect(fronts.filter(({ to }) => /^(workspace|games|assets|archives)\//.test(to))).toEqual([]);
});

test('the workspace reads packed records in one folder', () => {
  const readers = inner.filter(({ to }) => to === 'model/packed-record.ts').map(({ from }) => from);
  expect(readers.filter((from) => !/^(workspace\/records|archives\/crate\/arz|model)\//.test(from))).toEqual([]);
});
