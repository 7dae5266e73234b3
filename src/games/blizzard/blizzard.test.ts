import { expect, test } from 'vitest';
import type { Archive } from '../../model/archive';
import { mpqOf } from '../../testing/mpq';
import { drop } from '../../testing/workspace';
import { arrangeLayers } from './load-order';

test.each([
  'DIABDAT.MPQ hellfire.mpq hfmonk.mpq patch_rt.mpq',
  'StarDat.mpq BrooDat.mpq patch_rt.mpq',
  'd2data.mpq d2exp.mpq d2xmusic.mpq Patch_D2.mpq',
  'War3.mpq War3x.mpq War3xLocal.mpq War3Patch.mpq War3Mod.mpq',
  'common.MPQ common-2.MPQ expansion.MPQ lichking.MPQ enUS/locale-enUS.MPQ enUS/expansion-locale-enUS.MPQ ' +
    'enUS/lichking-locale-enUS.MPQ enUS/patch-enUS.MPQ patch.MPQ enUS/patch-enUS-2.MPQ enUS/patch-enUS-3.MPQ ' +
    'patch-2.MPQ patch-10.MPQ ' +
    'patch-A.MPQ patch-b.MPQ patch-Nagrand.mpq alternate.MPQ',
  'art.MPQ expansion1.MPQ expansion2.MPQ wow-update-9999.MPQ wow-update-base-13914.MPQ wow-update-enGB-13914.MPQ.part',
  'mod.mpq mod patch 2.mpq mod patch 10.mpq mod update.mpq',
  'my-patch-base.mpq my-patch-update.mpq',
])('loads %s in that order', (list) => {
  const paths = list.split(/(?<=\.mpq|\.part) /i);
  const found = paths.toReversed().map((path) => ({ path, archive: {} as Archive }));
  expect(arrangeLayers(found).layers.map(({ found }) => found.path)).toEqual(paths);
});

test('games stay apart, and maps stand alone under any name', async () => {
  const holding = (path: string) => mpqOf({ [path]: 'x' });
  const { stacks } = await drop({
    'd2data.mpq': await holding('readme.txt'),
    'mod.mpq': await holding('data/global/excel/armor.txt'),
    'patch_rt.mpq': await holding('levels/l1data/l1.cel'),
    'patch-3.MPQ': await holding('DBFilesClient/Map.dbc'),
    'one.mpq': await holding('war3map.w3i'),
    'two.w3x': await holding('readme.txt'),
  });
  expect(stacks.map(({ game, layers }) => `${game.id}: ${layers.map(({ name }) => name)}`).sort()).toEqual([
    'diablo-2: d2data.mpq,mod.mpq',
    'diablo: patch_rt.mpq',
    'warcraft-3: one.mpq',
    'warcraft-3: two.w3x',
    'world-of-warcraft: patch-3.MPQ',
  ]);
});
