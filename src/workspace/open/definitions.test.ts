import { expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { dbcFile } from '../../testing/asset-files';
import { mpqOf } from '../../testing/mpq';
import { newWorkspace, pathsOf } from '../../testing/workspace';
import { openFiles } from './open-files';

test('definitions from before and after an archive form one layer of its stack', async () => {
  const workspace = newWorkspace();
  const open = (path: string, bytes: Bytes) =>
    openFiles(workspace, { inputs: [{ path, source: new Blob([bytes]) }] }, UNWATCHED);
  await open('Map.dbd', utf8('COLUMNS'));
  const { stacks } = await open('patch.mpq', await mpqOf({ 'DBFilesClient/Map.dbc': dbcFile([[1]], '\0') }));
  await open('WoWDBDefs/definitions/Spell.dbd', utf8('COLUMNS'));
  expect(stacks[0].layers).toHaveLength(2);
  expect(pathsOf(stacks[0].catalog)).toEqual(
    expect.arrayContaining(['DBFilesClient/Map.dbc', 'definitions/Map.dbd', 'definitions/Spell.dbd']),
  );
});
