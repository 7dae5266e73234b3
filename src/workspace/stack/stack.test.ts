import { describe, expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { LIMITS } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import { UNWATCHED } from '../../model/job';
import { noise } from '../../testing/random';
import { archiveOf, drop, pathsOf, readFile } from '../../testing/workspace';
import { openNested } from '../open/open-nested';
import type { Catalog } from './catalog';
import { conflictsOf } from './conflicts';

const grf = (files: Record<string, string>) => archiveOf('grf-200', files);
const textAt = async (catalog: Catalog, path: string) =>
  decodeText(await readFile(catalog, catalog.find(path) as number), 'utf-8');

describe('a stack', () => {
  const twoLayers = async () =>
    drop({
      'a.grf': await grf({ 'data/Both.txt': 'old', 'data/only a.txt': 'a' }),
      'b.grf': await grf({ 'DATA/both.TXT': 'new', 'data/only b.txt': 'b' }),
    });

  test('shows each path once, from the later layer, and keeps the shadowed copy in reach', async () => {
    const { catalog } = await twoLayers();
    expect(pathsOf(catalog)).toEqual(['data/only a.txt', 'DATA/both.TXT', 'data/only b.txt']);
    expect(await textAt(catalog, 'data\\both.txt')).toBe('new');
    const [winner, ...others] = conflictsOf(catalog);
    expect(others).toEqual([]);
    expect(await readFile(catalog, catalog.copiesOf(winner)[1])).toEqual(utf8('old'));
  });

  test('spells the paths of several layers in the order asked for', async () => {
    const { catalog } = await drop({ 'a.grf': await grf({ 몸: '', a: '' }), 'b.grf': await grf({ 'b/몸': '' }) });
    const files = ['몸', 'b/몸', 'a'].map((path) => catalog.find(path) as number);
    expect(catalog.paths(files)).toEqual(['몸', 'b/몸', 'a']);
    expect(catalog.paths(files, 'western')).toEqual(['¸ö', 'b/¸ö', 'a']);
  });

  test('lists its conflicts by path', async () => {
    const archive = await grf({ 'z.txt': '', 'a10.txt': '', 'a9.txt': '' });
    const { catalog } = await drop({ 'a.grf': archive, 'b.grf': archive });
    expect(conflictsOf(catalog).map((file) => catalog.path(file))).toEqual(['a9.txt', 'a10.txt', 'z.txt']);
  });

  test('follows a new order, and a layer that is switched off', async () => {
    const { stack } = await twoLayers();
    const [a] = stack.layers;
    stack.place(a);
    expect(await textAt(stack.catalog, 'data/both.txt')).toBe('old');
    stack.setEnabled(a, false);
    expect(pathsOf(stack.catalog)).toEqual(['DATA/both.TXT', 'data/only b.txt']);
  });

  test('keeps Korean names apart whose second bytes are a letter in two cases', async () => {
    const [upper, lower] = [0x43, 0x63].map((trail) => decodeText(Uint8Array.of(0x8c, trail), 'euc-kr'));
    const { catalog } = await drop({ 'a.grf': await grf({ [upper]: '1' }), 'b.grf': await grf({ [lower]: '2' }) });
    expect(pathsOf(catalog)).toEqual([upper, lower]);
  });

  test('takes the order from a DATA.INI that comes later', async () => {
    const { workspace } = await twoLayers();
    const { catalog, failures } = await drop({ 'DATA.INI': '[Data]\r\n0=a.grf\r\n1=b.grf\r\n' }, workspace);
    expect(failures).toEqual([]);
    expect(await textAt(catalog, 'data/both.txt')).toBe('old');
  });
});

describe('a drop', () => {
  test('keeps unrelated games apart, and opens the rest when one file fails', async () => {
    const { stacks, failures } = await drop({
      'a.grf': await grf({ a: '1' }),
      'broken.grf': (await grf({ a: '1' })).subarray(0, 50),
      'b.arc': await archiveOf('arc-grim-dawn', { a: '2' }),
    });
    expect(stacks.map(({ game }) => game.id).sort()).toEqual(['grim-dawn', 'ragnarok']);
    expect(failures).toMatchObject([
      { kind: 'damaged', input: 1, message: expect.stringMatching(/^broken\.grf: .*cut short/) },
    ]);
  });

  test.each([
    ['empty.grf', '', /empty/],
    ['page.mpq', '<html>Not found</html>', /name suggests MPQ/],
    ['mod.zip', 'PK\x03\x04 and so on', /ZIP file/],
    ['what.bin', noise(3000), /not a recognised archive: it starts with/],
  ])('of %s names the cause', async (name, content, cause) => {
    const { failures, stacks } = await drop({ [name]: content });
    expect(stacks).toEqual([]);
    expect(failures[0].message).toMatch(cause);
  });

  test('of a game folder finds the archives, and mounts an ARC under its name', async () => {
    const { catalog, failures, stacks } = await drop({
      'Grim Dawn/resources/Items.arc': await archiveOf('arc-grim-dawn', { 'sword.tex': 'base' }),
      'Grim Dawn/gdx1/resources/items.arc': await archiveOf('arc-grim-dawn', { 'sword.tex': 'expansion' }),
      'Grim Dawn/resources/UI.arc': await archiveOf('arc-grim-dawn', { 'sword.tex': 'other' }),
      'Grim Dawn/Grim Dawn.exe': noise(2000),
      'Grim Dawn/readme.txt': 'hello',
    });
    expect([failures, stacks.length]).toEqual([[], 1]);
    expect(
      pathsOf(catalog)
        .map((path) => path.toLowerCase())
        .sort(),
    ).toEqual(['items/sword.tex', 'ui/sword.tex']);
    expect(await textAt(catalog, 'items/sword.tex')).toBe('expansion');
  });
});

test('archives open inside archives, down to the stated depth', async () => {
  let archive = await grf({ 'prize.txt': 'found' });
  for (let depth = 0; depth <= LIMITS.nesting; depth++) archive = await archiveOf('grf-200', { 'inner.grf': archive });
  const opened = await drop({ 'outer.grf': archive });
  let { catalog } = opened;
  for (let depth = 0; depth < LIMITS.nesting; depth++)
    ({ catalog } = await openNested(opened.workspace, catalog, 0, UNWATCHED));
  expect(pathsOf(catalog)).toEqual(['inner.grf']);
  await expect(openNested(opened.workspace, catalog, 0, UNWATCHED)).rejects.toMatchObject({ kind: 'too-large' });
});
