import { expect, test } from 'vitest';
import { utf8 } from '../bytes/arrays';
import { u32s } from '../testing/blizzard-sprites';
import { archiveOf, drop } from '../testing/workspace';
import { detailsOf } from '../workspace/decode/details';
import { BLOB_HOST } from '../workspace/host';

test('a kind without a viewer is named by its signature or its path', async () => {
  const files = {
    'intro.bin': u32s(0x324b4d53, 1, 2).finish(),
    'data/global/excel/Armor.bin': u32s(1, 2, 3).finish(),
    'File00000001.xxx': u32s(18, 24, 24, 3, 0, 1).bytes(utf8('\\d2\\tiles\\walls.dt1\0')).finish(),
    'other.xyz': u32s(1, 2, 3).finish(),
    'notes.map': utf8('Plain text'),
  };
  const { catalog } = await drop({ 'a.grf': await archiveOf('grf-200', files) });
  const details = await Promise.all(
    Object.keys(files).map((path) => detailsOf(catalog, catalog.find(path), BLOB_HOST)),
  );
  expect(details.map(({ type, purpose }) => [type, purpose !== undefined])).toEqual([
    ['Smacker video', true],
    ['Compiled Diablo II table', true],
    ['DS1 level plan', true],
    [undefined, false],
    ['Text', false],
  ]);
});
