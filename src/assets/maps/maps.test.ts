import { describe, expect, test } from 'vitest';
import { type Bytes, concat, utf8 } from '../../bytes/arrays';
import type { TableChanges } from '../../model/shapes/table';
import { contextOf, decodeAs, formatOf, rowsOfTable, type Surroundings } from '../../testing/assets';
import * as make from '../../testing/map-files';
import { changeTable } from '../tables/change-table';

const rowsOf = async (bytes: Bytes, surroundings: Surroundings) =>
  rowsOfTable((await decodeAs('table', bytes, surroundings)).shape);

async function changed(bytes: Bytes, surroundings: Surroundings, changes: Partial<TableChanges>) {
  const all = { changed: new Map(), removed: new Set<number>(), added: [], ...changes };
  const decoded = await decodeAs('table', bytes, surroundings);
  return changeTable(formatOf(bytes, surroundings.path), bytes, contextOf(surroundings), decoded, all);
}
const cell = (row: number, column: number, text: string) => ({ changed: new Map([[row, new Map([[column, text]])]]) });

describe('object data', () => {
  const path = 'war3map.w3u';
  const units = make.objectsFile({
    hfoo: [['uhpm', 500]],
    hfooh000: [
      ['uhpr', 0.25],
      ['unam', 'TRIGSTR_007'],
      ['umdl', 'war3mapImported\\a.mdl'],
    ],
  });
  const siblings = { 'war3map.wts': make.wtsFile({ 7: 'Guard' }) };

  test('has a row for each object, with readable names, texts and links', async () => {
    const { shape } = await decodeAs('table', units, { path, siblings });
    expect(rowsOfTable(shape)).toEqual([
      ['id', 'base', 'name', 'life_uhpm', 'lifeRegeneration_uhpr', 'model_umdl'],
      ['hfoo', 'hfoo', null, 500, null, null],
      ['h000', 'hfoo', 'Guard', null, 0.25, 'war3mapImported\\a.mdl'],
    ]);
    const context = contextOf({ path, siblings: { 'war3mapImported/A.mdx': utf8('') } });
    const [reference] = await formatOf(units, path).references(units, context);
    expect(await context.resolve(reference)).toBe('war3mapImported/A.mdx');
  });

  test('has a column for each level, also when its name does not tell that it has levels', async () => {
    const values = [
      ['Ocl1', 9, 1, 1],
      ['OCl1', 8, 1, 2],
      ['amcs', 75, 10],
      ['amcs', 50, 2],
    ];
    expect(await rowsOf(make.objectsFile({ AOcl: values }, { hasLevels: true }), { path: 'File00000001.xxx' })).toEqual(
      [
        ['id', 'base', 'manaCost_amcs_2', 'manaCost_amcs_10', 'dataB_OCl1_1', 'dataA_Ocl1_1'],
        ['AOcl', 'AOcl', 50, 75, 8, 9],
      ],
    );
  });

  test('is written back with only the edited values changed', async () => {
    const edits = new Map([
      [
        0,
        new Map([
          [3, ''],
          [4, '1.5'],
        ]),
      ],
      [
        1,
        new Map([
          [0, 'h001'],
          [2, 'Wächter'],
        ]),
      ],
    ]);
    expect(await changed(units, { path, siblings }, { changed: edits })).toEqual(
      make.objectsFile({
        hfoo: [['uhpr', 1.5]],
        hfooh001: [
          ['uhpr', 0.25],
          ['unam', 'Wächter'],
          ['umdl', 'war3mapImported\\a.mdl'],
        ],
      }),
    );
    const added = [
      {
        copyOf: 0,
        texts: new Map([
          [0, 'h009'],
          [3, '7'],
        ]),
      },
    ];
    expect(await changed(units, { path }, { added, removed: new Set([1]) })).toEqual(
      make.objectsFile({ hfoo: [['uhpm', 500]], hfooh009: [['uhpm', 7]] }),
    );
  });

  test.each([
    [cell(0, 3, '1.5'), 'life_uhpm takes a whole number'],
    [cell(0, 0, 'h002'), "hfoo is one of the game's objects"],
    [cell(1, 0, 'h02'), 'has four characters'],
  ])('refuses what it cannot hold: %#', (changes, message) =>
    expect(changed(units, { path }, changes)).rejects.toThrow(message),
  );

  test('takes values from its skin twin, which are edited there and go with a copy', async () => {
    const own = make.objectsFile({ hfooh000: [['uhpm', 1]] }, { version: 3 });
    const skin = make.objectsFile({ hfooh000: [['unam', 'Guard']] }, { version: 3 });
    const surroundings = { path, siblings: { 'war3mapSkin.w3u': skin } };
    await expect(changed(own, surroundings, cell(0, 2, 'x'))).rejects.toThrow('stored in war3mapSkin.w3u');
    const copied = await changed(own, surroundings, { added: [{ copyOf: 0, texts: new Map([[0, 'h001']]) }] });
    expect((await rowsOf(copied, surroundings)).slice(1)).toEqual([
      ['h000', 'hfoo', 'Guard', 1],
      ['h001', 'hfoo', 'Guard', 1],
    ]);
    const { warnings } = await decodeAs('table', own, { path, siblings: { 'war3mapSkin.w3u': skin.slice(0, 20) } });
    expect(warnings).toEqual([expect.stringContaining('war3mapSkin.w3u')]);
  });
});

test('strings keep their comments and line ends when one is edited, added or was empty', async () => {
  const file = utf8('STRING 1\r\n// Units: h000\r\n{\r\na\r\nSTRING 5\r\n}\r\n\r\nSTRING 2\r\n{\r\n}\r\n');
  expect((await rowsOf(file, {})).slice(1)).toEqual([
    [1, 'a\nSTRING 5', 'Units: h000'],
    [2, null, null],
  ]);
  const added = [
    {
      texts: new Map([
        [0, '3'],
        [1, 'c'],
      ]),
    },
  ];
  expect(Buffer.from(await changed(file, {}, { ...cell(1, 1, 'b'), added })).toString()).toBe(
    'STRING 1\r\n// Units: h000\r\n{\r\na\r\nSTRING 5\r\n}\r\n\r\nSTRING 2\r\n{\r\nb\r\n}\r\n\r\nSTRING 3\r\n{\r\nc\r\n}\r\n',
  );
  await expect(changed(file, {}, cell(0, 1, 'a\n}'))).rejects.toThrow('cannot start with "}"');
});

test('imports can be added and removed', async () => {
  const changes = { removed: new Set([0]), added: [{ texts: new Map([[0, 'c.blp']]) }] };
  expect(await changed(make.importsFile('a.mdx', 'b.mdx'), {}, changes)).toEqual(make.importsFile('b.mdx', 'c.blp'));
});

describe('a scenario', () => {
  const part = (file: Bytes, name: string, siblings = {}) =>
    rowsOf(file, { path: 'scenario.chk', settings: { part: name }, siblings });

  test('follows negative lengths, ends a circle, appends units and ignores a short section', async () => {
    const hidden = concat([make.unitSection(214, 3, 4), make.section('back', new Uint8Array(), -8)]);
    const file = make.scenarioFile(
      'x',
      make.unitSection(188, 1, 2),
      make.section('DIM ', make.u16(1)),
      make.section('junk', hidden),
      make.section('jump', new Uint8Array(), -8 - hidden.length),
    );
    expect((await part(file, 'units')).slice(1).map((row) => row.slice(0, 5))).toEqual([
      [188, 'Vespene Geyser', 1, 1, 2],
      [214, 'Start Location', 1, 3, 4],
    ]);
    expect(await part(file, 'map')).toContainEqual(['Size', '64 × 96']);
  });

  test('is read as Korean where it is valid Korean, and shows codes only among its strings', async () => {
    const file = make.scenarioFile(Uint8Array.of(3, 0xc4, 0xc4));
    expect(await part(file, 'map')).toContainEqual(['Name', '컴']);
    expect((await part(file, 'strings'))[1]).toEqual([1, '<3>컴']);
  });
});
