import { describe, expect, test } from 'vitest';
import { inNaturalOrder } from '../../model/natural-order';
import { archiveOf, drop, pathsOf } from '../../testing/workspace';
import { filterFiles } from './filter';
import { rootOf } from './folders';
import { compileGlob } from './glob';
import { nodesOf, rowOf } from './rows';
import { filesIn } from './scope';

const open = async (paths: string[]) =>
  drop({ 'a.grf': await archiveOf('grf-200', Object.fromEntries(paths.map((path) => [path, 'xy']))) });

test('natural order goes by value for numbers and ignores case', () => {
  const sorted = ['a', 'a.txt', 'a1', 'A02', 'a3', 'a10', 'a10b', 'a100', 'B', 'c'];
  expect(inNaturalOrder(sorted.toReversed(), (name) => name)).toEqual(sorted);
});

describe('globs', () => {
  test.each([
    ['*.bmp', 'data/texture/a.bmp', true],
    ['*.bmp', 'data/a.bmp.txt', false],
    ['DATA\\*.BMP', 'data/texture/a.bmp', true],
    ['texture/*', 'data/texture/a.bmp', false],
    ['**/*.bmp', 'a.bmp', true],
    ['**/a.bmp', 'data/banana.bmp', false],
    ['data/**/a.bmp', 'data/a.bmp', true],
    ['data/**/a.bmp', 'data/x/y/a.bmp', true],
    ['data/**/a.bmp', 'database/a.bmp', false],
    ['data/**', 'data/x/a.bmp', true],
    ['a?c', 'abc', true],
    ['a?c', 'ac', false],
    ['*.{bmp,tga}', 'a.tga', true],
    ['*[0-3].txt', 'a2.txt', true],
    ['*[!0-3].txt', 'a2.txt', false],
    ['[z-a]*', '-', true],
    ['(4)*[tft].w3x', '(4)map [tft].w3x', true],
    ['*a*1*', 'banana 1', true],
    ['(listfile)', '(listfile)', true],
  ])('%s on %s is %s', (glob, path, matches) => {
    const { test: isMatch, literal } = compileGlob(glob);
    expect(isMatch(path)).toBe(matches);
    if (matches) expect(path).toContain(literal);
  });

  test('many stars do not backtrack', () => {
    expect(compileGlob(`${'*a'.repeat(40)}*b`).test('a'.repeat(2000))).toBe(false);
  });
});

test('folders merge whatever their case, come first, and know their totals', async () => {
  const { catalog } = await open(['z.txt', 'Data/b10.txt', 'data/b9.txt', 'data/sub/c.txt', 'art/a.txt']);
  const rows = (await nodesOf(catalog, { kind: 'tree', expanded: ['data/'] })).map((node) => rowOf(catalog, node));
  expect(rows.map(({ path }) => path)).toEqual(['art/', 'Data/', 'Data/sub/', 'data/b9.txt', 'Data/b10.txt', 'z.txt']);
  expect(rows[1]).toMatchObject({ fileCount: 3, size: 6, depth: 1 });
  expect(rootOf(catalog).find('DATA/SUB/')?.descendants).toHaveLength(1);
});

describe('the filter', () => {
  const PATHS = ['data/sprite/몬스터/orc.spr', 'data/a.txt.bak', 'backup/data/a.txt', 'data/a.txt', 'data/똠양꿍.act'];

  test.each([
    ['DATA\\A.TXT', ['data/a.txt', 'backup/data/a.txt', 'data/a.txt.bak']],
    ['*.txt', ['backup/data/a.txt', 'data/a.txt']],
    ['몬스터', [PATHS[0]]],
    ['몬스터'.normalize('NFD'), [PATHS[0]]],
    ['sprite\\¸ó½ºÅÍ\\orc', [PATHS[0]]],
    ['¸ó½', [PATHS[0]]],
    ['*/¸ó½ºÅÍ/*.spr', [PATHS[0]]],
    ['Œc¾ç', [PATHS[4]]],
    ['\u008cc¾ç', [PATHS[4]]],
    ['txtdata', []],
  ])('%s', async (typed, expected) => {
    const { catalog } = await open(PATHS);
    expect(pathsOf(catalog, await filterFiles(catalog, typed))).toEqual(expected);
  });

  test('finds Korean while the tree shows the Western spelling', async () => {
    const { stack } = await open(PATHS);
    stack.layers[0].codePage = 'windows-1252';
    stack.changed();
    const [file] = await filterFiles(stack.catalog, '몬스터');
    expect(stack.catalog.path(file)).toBe('data/sprite/¸ó½ºÅÍ/orc.spr');
    expect(stack.catalog.path(file, 'korean')).toBe(PATHS[0]);
  });
});

test('a selection holds each file once', async () => {
  const { catalog } = await open(['a/1', 'a/b/2', 'c/3', 'c/4']);
  const files = ['a/1', 'c/3'].map((path) => catalog.refOf(catalog.find(path) as number));
  expect(pathsOf(catalog, await filesIn(catalog, { folders: ['a/', 'a/b/'], files })).sort()).toEqual([
    'a/1',
    'a/b/2',
    'c/3',
  ]);
});
