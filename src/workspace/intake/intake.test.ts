import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { mpqOf } from '../../testing/mpq';
import { archiveOf, drop, newWorkspace, pathsOf, readFile } from '../../testing/workspace';
import type { Catalog } from '../stack/catalog';
import { openFiles } from './open-files';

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
