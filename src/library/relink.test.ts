import { expect, it } from 'vitest';
import { UNWATCHED } from '../model/job';
import { text, writeArz } from '../testing/records';
import { archiveOf, drop } from '../testing/workspace';
import { renameFile, renameFolder } from './edit';
import { linksFrom } from './links';

async function game() {
  const dropped = await drop({
    'database.arz': await writeArz([
      { path: 'records/chest.dbr', fields: [text('loot', 'records/other.dbr', 'Records\\Set\\Axe.dbr')] },
      { path: 'records/other.dbr', fields: [] },
      { path: 'records/set/axe.dbr', fields: [text('set', 'records/set/set.dbr'), text('bitmap', 'items/axe.tex')] },
      { path: 'records/set/set.dbr', fields: [text('members', 'records/set/axe.dbr')] },
    ]),
    'mod.arz': await writeArz([{ path: 'records/boss.dbr', fields: [text('loot', 'records/chest.dbr')] }]),
    'Items.arc': await archiveOf('arc-grim-dawn', { 'axe.tex': 'picture' }),
  });
  const linksOfBoss = async () =>
    (await linksFrom(dropped.workspace, dropped.stack, 'records/boss.dbr', true, UNWATCHED)).links.map(
      ({ to, missing }) => `${to}${missing ? '!' : ''}`,
    );
  return { ...dropped, linksOfBoss };
}

it('makes links follow a folder, also those among its own records, as one step of Undo', async () => {
  const { workspace, stack, linksOfBoss } = await game();
  const before = await linksOfBoss();
  await renameFolder(workspace, stack, 'records/set/', 'records/kit', UNWATCHED);
  expect(await linksOfBoss()).toEqual(before.map((path) => path.replace('/set/', '/kit/')));
  expect(stack.catalog.find('records/set/axe.dbr')).toBeUndefined();
  workspace.history.undo(stack);
  expect(await linksOfBoss()).toEqual(before);
});

it("keeps the archive's folder in a link to a resource, and changes no link unless asked", async () => {
  const { workspace, stack, linksOfBoss } = await game();
  await renameFile(workspace, stack, stack.catalog.find('axe.tex') ?? NaN, 'gear/Axe2.tex', UNWATCHED);
  expect(await linksOfBoss()).toContain('gear/axe2.tex');
  await renameFile(workspace, stack, stack.catalog.find('gear/axe2.tex') ?? NaN, 'axe3.tex');
  expect(await linksOfBoss()).toContain('items/gear/axe2.tex!');
});
