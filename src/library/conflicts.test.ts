import { expect, it } from 'vitest';
import { UNWATCHED } from '../model/job';
import { int, text, writeArz } from '../testing/records';
import { archiveOf, drop } from '../testing/workspace';
import { type ConflictChoice, chooseConflicts, conflictsAsCsv, findConflicts } from './conflicts';

async function csvOf(files: Parameters<typeof drop>[0], choice: Partial<ConflictChoice> = {}) {
  const { stack, catalog, workspace } = await drop(files);
  const chosen = chooseConflicts(catalog, await findConflicts(stack, workspace.pool, UNWATCHED), {
    filter: '',
    show: 'different',
    ...choice,
  });
  return (await conflictsAsCsv(catalog, chosen, UNWATCHED)).trim().split(/\r?\n/).slice(1);
}

it('hides identical copies, also of the same size as one that differs, and filters', async () => {
  const files = {
    'a.grf': await archiveOf('grf-200', { 'same.txt': 'one', 'other.txt': 'one', 'long.txt': 'one' }),
    'b.grf': await archiveOf('grf-200', { 'same.txt': 'one', 'other.txt': 'two', 'long.txt': 'three' }),
  };
  expect(await csvOf(files)).toEqual(['long.txt,replaced,b.grf,a.grf', 'other.txt,replaced,b.grf,a.grf']);
  expect(await csvOf(files, { show: 'all', filter: 'SAME' })).toEqual(['same.txt,identical,b.grf,a.grf']);
});

it("tells what each of two mods changed against the game's latest copy, and where they clash", async () => {
  const axe = (damage: number, level: number, cost: number, speed: number) => ({
    path: 'records/axe.dbr',
    fields: [int('damage', damage), int('level', level), int('cost', cost), int('speed', speed)],
  });
  const added = (name: string) => ({ path: 'records/new.dbr', fields: [text('name', name), int('level', 1)] });
  const files = {
    'database.arz': await writeArz([axe(0, 0, 0, 0)]),
    'gdx1.arz': await writeArz([axe(1, 1, 1, 1)]),
    'a.arz': await writeArz([axe(2, 5, 1, 9), added('A')]),
    'b.arz': await writeArz([axe(3, 1, 7, 9), added('B')]),
  };
  expect((await csvOf(files, { show: 'clashing' })).map((row) => row.split(',').slice(4).join())).toEqual([
    'damage,clash,,1,2,3',
    'level,lost,,1,5,1',
    'cost,kept,,1,1,7',
    'speed,kept,,1,9,9',
    'name,clash,,,A,B',
  ]);
});
