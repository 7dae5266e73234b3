import { mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from 'vitest';
import { open, pack } from '../../node';
import { archiveOf } from '../../testing/workspace';

/** `at` gives paths in a folder that holds `data.grf`. */
const test = base.extend<{ at: (name: string) => string }>({
  async at({ task }, provide) {
    using folder = mkdtempDisposableSync(join(tmpdir(), `rummage-${task.id}-`));
    writeFileSync(join(folder.path, 'data.grf'), await archiveOf('grf-200', { 'data/a.txt': 'a', 'data/b.txt': 'b' }));
    await provide((name) => join(folder.path, name));
  },
});

test('an export into a folder replaces files only when told to, and packs again', async ({ at }) => {
  await using stack = await open(at('data.grf'));
  expect(await stack.export(at('out'))).toEqual({ written: 2, bytes: 2, findings: [] });
  writeFileSync(at('out/data/a.txt'), 'mine');
  expect((await stack.export(at('out'))).written).toBe(0);

  expect(await pack(at('out'), at('new.grf'), { base: at('data.grf') })).toMatchObject({ entryCount: 2, changed: 1 });
  await using packed = await open(at('new.grf'));
  expect(await new Response(packed.file('data/a.txt')?.stream()).text()).toBe('mine');

  await stack.export(at('out'), { overwrite: true });
  expect(readFileSync(at('out/data/a.txt'), 'utf8')).toBe('a');
});

test('a save never replaces an open archive, and another only when told to', async ({ at }) => {
  await using stack = await open(at('data.grf'));
  await expect(stack.save(at('data.grf'), { overwrite: true })).rejects.toThrow('is an open archive');
  await stack.save(at('new.mpq'));
  await expect(stack.save(at('new.mpq'))).rejects.toThrow('exists already');
  await stack.write('data/c.txt', 'c');
  await stack.save(at('new.mpq'), { overwrite: true });
  await using saved = await open(at('new.mpq'));
  expect(saved.files('*.txt')).toHaveLength(3);
  expect(readdirSync(at('')).sort()).toEqual(['data.grf', 'new.mpq']);
});

test('a diff is saved as a patch, and over neither of its sides', async ({ at }) => {
  writeFileSync(at('new.grf'), await archiveOf('grf-200', { 'data/a.txt': 'A', 'data/b.txt': 'b' }));
  await using before = await open(at('data.grf'));
  await using after = await open(at('new.grf'));
  const diff = await before.diff(after);
  for (const side of ['data.grf', 'new.grf'])
    await expect(diff.save(at(side), { overwrite: true })).rejects.toThrow('is an open archive');
  await diff.save(at('patch.thor'));
  await using patched = await open([at('data.grf'), at('patch.thor')]);
  expect(
    patched
      .files()
      .map(({ archive }) => archive)
      .sort(),
  ).toEqual(['data.grf', 'patch.thor']);
});
