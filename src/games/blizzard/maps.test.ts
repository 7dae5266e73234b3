import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { importsFile, infoFile, objectsFile } from '../../testing/map-files';
import { mpqOf, withoutListfile } from '../../testing/mpq';
import { drop, pathsOf } from '../../testing/workspace';
import { checkLayers } from '../../workspace/check/check';
import { recoverNames } from '../../workspace/names/recover';

const IMPORTS = {
  'war3mapImported/Guard.mdl': 'Image "skin.blp"',
  'war3mapImported/Guard_portrait.mdl': '',
  'war3mapImported/skin.blp': '',
  'war3mapImported/horn.wav': '',
  'war3mapImported/Old.mdl': 'Model "Old" Image "oldSkin.blp"',
  'war3mapImported/oldSkin.blp': '',
  'ReplaceableTextures/CommandButtons/BTNGuard.blp': '',
  'ReplaceableTextures/CommandButtonsDisabled/DISBTNGuard.blp': '',
  'UI/Cursor.blp': '',
};

test("Check lists a map's missing and unused imports, and takes other files for the game's", async () => {
  const map = await mpqOf({
    ...IMPORTS,
    'war3map.w3i': infoFile('a', 'b'),
    'war3map.j': 'call Play("war3mapImported\\\\horn.wav")',
    'war3map.imp': importsFile('gone.mdx', ...Object.keys(IMPORTS).map((path) => path.replace('war3mapImported/', ''))),
    'war3map.w3u': objectsFile({
      hfoo: [
        ['umdl', 'war3mapImported\\Guard.mdl'],
        ['uico', 'ReplaceableTextures\\CommandButtons\\BTNGuard.blp'],
        ['uspa', 'gone.mdl,Abilities\\Blood.mdl,war3mapImported\\Lost.mdl'],
      ],
    }),
  });
  const { workspace } = await drop({ 'a.w3x': map });
  const [stack] = workspace.stacks;
  const { findings, notes } = await checkLayers(stack, stack.layers, workspace, UNWATCHED);
  const subjectsOf = (wanted: string) =>
    findings.flatMap(({ rule, subject }) => (rule === wanted ? subject : [])).sort();
  expect(notes).toEqual([expect.stringContaining('War3.mpq')]);
  expect(subjectsOf('missing-file')).toEqual(['gone.mdx', 'war3mapImported/Lost.mdx']);
  expect(subjectsOf('unused-import')).toEqual([
    'UI/Cursor.blp',
    'war3mapImported/Old.mdl',
    'war3mapImported/oldSkin.blp',
  ]);
});

test('names are recovered from object data and imports, with the variations of a doodad', async () => {
  const hidden = ['Custom/Tree0.mdx', 'Custom/Tree1.mdx', 'Custom/Guard.mdx', 'war3mapImported/horn.xyz'];
  const map = await mpqOf({
    ...Object.fromEntries(hidden.map((path) => [path, utf8('x')])),
    'war3map.imp': importsFile('horn.xyz'),
    'war3map.w3u': objectsFile({ hfoo: [['umdl', 'Custom\\Guard.mdl']] }),
    'war3map.w3d': objectsFile({ DOtp: [['dfil', 'Custom\\Tree']] }, { hasLevels: true }),
  });
  const { workspace } = await drop({ 'a.w3x': withoutListfile(map) });
  await recoverNames(workspace, workspace.stacks[0], UNWATCHED);
  expect(pathsOf(workspace.stacks[0].catalog)).toEqual(expect.arrayContaining(hidden));
});
