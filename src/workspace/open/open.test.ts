import { expect, test } from 'vitest';
import { makeSample } from '../../../samples';
import { UNWATCHED } from '../../model/job';
import { mpqOf, withoutListfile } from '../../testing/mpq';
import { archiveOf, drop, newWorkspace, pathsOf, readFile } from '../../testing/workspace';
import { recoverNames } from '../names/recover';
import type { Catalog } from '../stack/catalog';
import { openFiles } from './open-files';
import { openNested } from './open-nested';

const textAt = async (catalog: Catalog, path: string) =>
  new TextDecoder().decode(await readFile(catalog, catalog.find(path) ?? -1));

test('an archive in a folder that does not open is reported, and remembered until it does', async () => {
  const good = await mpqOf({ 'a.txt': 'a' });
  const { workspace, stack, failures } = await drop({
    'game/base.mpq': good,
    'game/empty.mpq': '',
    'game/patch.mpq': 'not found',
    'game/._base.mpq': 'attributes',
    'game/browser/resources.pak': 'of another program',
  });
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringContaining('game/empty.mpq: the file is empty'),
    expect.stringContaining('game/patch.mpq: not a recognised archive'),
  ]);
  expect([...stack.unopened.keys()]).toEqual(['game/empty.mpq', 'game/patch.mpq']);
  await drop({ 'patch.mpq': good }, workspace);
  expect([...stack.unopened.keys()]).toEqual(['game/empty.mpq']);
});

test('Cancel stops at the next archive, and opens none', async () => {
  const source = new Blob([await archiveOf('arc-grim-dawn', { 'a.txt': 'a' })]);
  const inputs = Array.from({ length: 30 }, (_, index) => ({ path: `${index}.arc`, source }));
  const workspace = newWorkspace();
  const abort = new AbortController();
  let reached = 0;
  const host = {
    ...workspace.host,
    open: (spec: Blob) => {
      if (++reached === 3) abort.abort();
      return newWorkspace().host.open(spec);
    },
  };
  Object.assign(workspace, { host });
  await expect(openFiles(workspace, { inputs }, { ...UNWATCHED, signal: abort.signal })).rejects.toThrow();
  expect([reached, workspace.stacks.length]).toEqual([3, 0]);
});

test("a mod for /basemods hides the game's resources", async () => {
  const { catalog } = await drop({
    'game/mods/Items.arc': await archiveOf('arc-grim-dawn', { 'x.txt': 'mod' }),
    'game/resources/Items.arc': await archiveOf('arc-grim-dawn', { 'x.txt': 'game' }),
  });
  expect(pathsOf(catalog)).toEqual(['items/x.txt']);
  expect(await textAt(catalog, 'items/x.txt')).toBe('mod');
});

const grfOf = (files: Record<string, string>) => archiveOf('grf-200', files);

test("a Ragnarok folder's loose files lie over its archives, in either spelling, and once however often it is dropped", async () => {
  const folder = {
    'RO/DATA.INI': '[Data]\n0=data.grf',
    'RO/data.grf': await grfOf({ 'data/몬스터/a.txt': 'packed', 'data/유저/b.txt': 'packed' }),
    'RO/data/¸ó½ºÅÍ/a.txt': 'western',
    'RO/data/유저/b.txt': 'korean',
    'RO/System/iteminfo.lua': 'items',
    'RO/savedata/option.lua': 'options',
  };
  const { workspace } = await drop(folder);
  const { catalog, notices } = await drop(folder, workspace);
  expect(notices).toEqual(['Open already: data.grf']);
  expect(workspace.layers.map(({ name }) => name)).toEqual(['data.grf', 'data', 'System']);
  expect(pathsOf(catalog)).toEqual(['data/몬스터/a.txt', 'data/유저/b.txt', 'System/iteminfo.lua']);
  expect(await textAt(catalog, 'data/몬스터/a.txt')).toBe('western');
});

test('another archive of the same name and size is a further layer, and wins under DATA.INI', async () => {
  const { workspace } = await drop({ 'DATA.INI': '0=data.grf', 'data.grf': await grfOf({ 'a.txt': '1' }) });
  const { stack, catalog } = await drop({ 'data.grf': await grfOf({ 'a.txt': '2' }) }, workspace);
  expect(stack.layers).toHaveLength(2);
  expect(await textAt(catalog, 'a.txt')).toBe('2');
});

test('a DATA.INI that comes before its archives orders them', async () => {
  const { workspace } = await drop({ 'DATA.INI': '[Data]\n0=a.grf\n1=b.grf' });
  const { catalog } = await drop({ 'a.grf': await grfOf({ x: 'a' }), 'b.grf': await grfOf({ x: 'b' }) }, workspace);
  expect(await textAt(catalog, 'x')).toBe('a');
});

test('a listfile that comes before its archive names it', async () => {
  const { workspace } = await drop({ 'names.txt': 'odd\\unguessable.bin\r\n' });
  const { stack } = await drop({ 'a.mpq': withoutListfile(await mpqOf({ 'odd/unguessable.bin': 'x' })) }, workspace);
  await recoverNames(workspace, stack, UNWATCHED);
  expect(pathsOf(stack.catalog)).toContain('odd/unguessable.bin');
});

test('a sample opens once, and nothing joins it', async () => {
  const workspace = newWorkspace();
  const openSample = async () => openFiles(workspace, { inputs: await makeSample('mpq') }, UNWATCHED);
  const [first, second] = await Promise.all([openSample(), openSample()]);
  expect(second.stacks).toEqual(first.stacks);
  const { stack } = await drop({ 'real.mpq': await mpqOf({ 'a.txt': 'a' }) }, workspace);
  expect(stack.layers.map(({ name }) => name)).toEqual(['real.mpq']);
});

test('looking inside twice opens one stack, and after closing it a new one', async () => {
  const { workspace, catalog } = await drop({ 'a.mpq': await mpqOf({ 'b.mpq': await mpqOf({ 'a.txt': 'a' }) }) });
  const look = () => openNested(workspace, catalog, catalog.find('b.mpq') ?? -1, UNWATCHED);
  const [first, second] = await Promise.all([look(), look()]);
  expect(second).toBe(first);
  workspace.closeStack(first.id);
  await look();
  expect(workspace.stacks).toHaveLength(2);
});
