import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { utf8 } from '../../../bytes/arrays';
import { dbcFile } from '../../../testing/asset-files';
import { contextOf, decodeAs, rowsOfTable } from '../../../testing/assets';
import { CORPUS, corpusBytes, corpusPath } from '../../../testing/corpus';
import { changeTable } from '../change-table';
import { dbc } from '.';

const DEFINITION = `COLUMNS
int ID
locstring Title_lang
int<Map::ID> MapID // where it stands
int Kind?
int Padding_1

LAYOUT 12345678
BUILD 1.13.2.30073
$id$ID<32>
MapID<32>[11]

BUILD 1.0.0.3980-1.12.3.6141, 0.7.0.3694
COMMENT the first
$noninline,relation$Kind<32>
$id$ID<32>
MapID<32>
Kind<8>[2]
Padding_1<16>
Title_lang
`.replaceAll('\n', '\r\n');

/** The title is in the fifth language, and the header does not count the padding. */
function spots(title = 1, kinds = 0xff02, strings = '\0Inn\0') {
  const file = dbcFile([[7, 30, kinds, 0, 0, 0, 0, title, 0, 0, 0, 0xff]], strings);
  file[8] = 13;
  return file;
}
const around = (definition: string) => ({
  path: 'DB/Spot.dbc',
  siblings: { 'x/HotSpot.dbd': utf8('?'), 'x/SPOT.dbd': utf8(definition) },
});

test('a definition gives names, types and links, and an edit goes where its column lies', async () => {
  const decoded = await decodeAs('table', spots(), around(`\ufeff${DEFINITION}`));
  expect([decoded.warnings, ...rowsOfTable(decoded.shape)]).toEqual([
    [],
    ['ID', 'MapID', 'Kind_1', 'Kind_2', 'Title_lang'],
    [7, 30, 2, -1, 'Inn'],
  ]);
  expect(decoded.shape.columns[1].link).toEqual({ role: 'table', path: 'Map.dbc', keyColumn: 'ID' });
  const changes = {
    changed: new Map([
      [
        0,
        new Map([
          [3, '4'],
          [4, 'Pub'],
        ]),
      ],
    ]),
    removed: new Set<number>(),
    added: [],
  };
  expect(await changeTable(dbc, spots(), contextOf(around(DEFINITION)), decoded, changes)).toEqual(
    spots(5, 0x0402, '\0Inn\0Pub\0'),
  );
});

test('a bad string offset is an empty cell', async () => {
  expect((await decodeAs('table', spots(999), around(DEFINITION))).shape.columns[4].cells).toEqual([null]);
});

test.each([
  [{ path: 'Spot.dbc' }, 'get Spot.dbd or the whole "definitions" folder from github.com/wowdev/WoWDBDefs'],
  [around(DEFINITION.replace('[2]', '[6]')), 'no layout in Spot.dbd has 13 fields in 48 bytes'],
  [around('<!DOCTYPE html>'), 'Spot.dbd: line 1 is no field'],
])(
  'without a definition that fits, the columns are guessed and the reason is given: %#',
  async (surroundings, reason) => {
    const { shape, warnings } = await decodeAs('table', spots(), surroundings);
    expect([shape.columns[0].name, warnings[0]]).toEqual(['byte0', expect.stringContaining(reason)]);
  },
);

const loose = (path: string) => corpusBytes(`mpq/loose/${path}`);
const EXPECTED = CORPUS
  ? readFileSync(corpusPath('mpq/loose/dbc.expected.tsv'), 'utf8').trim().split('\n').slice(1)
  : [];

test.skipIf(!CORPUS).each(EXPECTED.map((line) => line.split('\t')))(
  '%s has its expected values',
  async (name, json) => {
    const { definition, build, rows, columns, row, cells } = JSON.parse(json);
    const siblings = { [definition]: loose(`dbd/${definition}`), 'Map.dbd': loose('dbd/Map.dbd') };
    if (build.startsWith('1.')) siblings['Map.dbc'] = loose('vanilla-Map.dbc');
    const { shape, warnings } = await decodeAs('table', loose(name), {
      path: definition.replace('.dbd', '.dbc'),
      siblings,
    });
    const fields = new Set(shape.columns.map((column) => column.name.replace(/_\d\d?$/, '')));
    expect([warnings, shape.rowCount, fields.size]).toEqual([[], rows, columns]);
    expect(Object.fromEntries(shape.columns.map((column) => [column.name, column.cells[row]]))).toMatchObject(cells);
  },
);

test.skipIf(!CORPUS)('where nothing tells the build, the table says that several layouts fit', async () => {
  const siblings = { 'GroundEffectDoodad.dbd': loose('dbd/GroundEffectDoodad.dbd') };
  const { warnings } = await decodeAs('table', loose('dbd/GroundEffectDoodad.dbc'), {
    path: 'GroundEffectDoodad.dbc',
    siblings,
  });
  expect(warnings).toEqual([expect.stringContaining('choose another build')]);
});
