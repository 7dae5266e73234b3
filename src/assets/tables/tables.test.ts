import { describe, expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { dbcFile, diabloTblFile, starCraftTblFile } from '../../testing/asset-files';
import { decodeAs, rowsOfTable } from '../../testing/assets';

const rows = async (content, surroundings?) => rowsOfTable((await decodeAs('table', content, surroundings)).shape);

/** The same text as editors and spreadsheets save it. */
const savedForms = (text: string) => [
  utf8(text),
  utf8(text.replaceAll('\n', '\r\n')),
  utf8(text.replaceAll('\n', '\r')),
  utf8(`\ufeff${text.trimEnd()}`),
  utf8(`\n${text}\n\n`),
  new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le')),
];

async function expectInEveryForm(text: string, expected: unknown[][], path?: string) {
  for (const bytes of savedForms(text)) expect(await rows(bytes, path && { path })).toEqual(expected);
}

test('DBC: types are guessed, and the user can change them', async () => {
  const file = dbcFile(
    [
      [1, 1, 0x3fc00000, -1],
      [2, 5, 0, 1],
    ],
    '\0Elm\0Öl\0',
  );
  expect((await rows(file)).slice(1)).toEqual([
    [1, 'Elm', 1.5, -1],
    [2, 'Öl', 0, 1],
  ]);
  expect((await rows(file, { settings: { field1: 'integer', field3: 'unsigned' } }))[1]).toEqual([
    1,
    1,
    1.5,
    2 ** 32 - 1,
  ]);
});

describe('SLK', () => {
  test('an omitted coordinate keeps its value, and formatting moves it', () =>
    expectInEveryForm(
      'ID;PWXL;N;E\nB;X2;Y3\nC;Y1;X1;K"id"\nC;X2;K"cost"\nC;X1;Y2;K"a;;b"\nC;X2;K1.50\nF;Y3;X1\nC;K"x;y";E1\nE\n',
      [
        ['id', 'cost'],
        ['a;b', 1.5],
        ['x;y', null],
      ],
    ));

  test('a cell far out is refused', async () => {
    await expect(rows('ID;P\nC;X9999;Y999999999;K1\nE')).rejects.toMatchObject({ kind: 'too-large' });
    await expect(rows('ID;P\nC;X0;Y1;K1\nE')).rejects.toThrow('line 2');
  });
});

describe('tab tables', () => {
  const text = 'name\tcode\tName\t\nAxe\t007\t"a,""b"""\t1\nExpansion\t\t\t\nBow\t12\t1.10\t2\n';
  const expected = [
    ['name', 'code', 'Name_3', 'column4'],
    ['Axe', '007', 'a,"b"', 1],
    ['Expansion', null, null, null],
    ['Bow', 12, '1.10', 2],
  ];

  test('names are made unique, and only plain numbers become numbers', () => expectInEveryForm(text, expected));

  test('a title is left out, with a word', async () => {
    const { shape, warnings } = await decodeAs('table', `Weapons\n\n${text}`);
    expect(rowsOfTable(shape)).toEqual(expected);
    expect(warnings?.[0]).toContain('Weapons');
  });

  test('every line of a title is named, and many rows of one cell are no title', async () => {
    const titled = await decodeAs('table', 'Weapons\nVersion 2\na,b\n1,2\n', { path: 'a.csv' });
    expect(titled.warnings).toEqual(['the title above the table is left out: Weapons / Version 2']);
    const sparse = await decodeAs('table', 'id\t\n1\t\n2\t\n3\t\n4\trare\n', { path: 'a.tsv' });
    expect([sparse.shape.rowCount, sparse.warnings]).toEqual([4, []]);
  });

  test('a lone quote swallows nothing', async () => {
    expect((await rows('a\tb\n"x\t1\ny\t2E+01\n')).slice(1)).toEqual([
      ['"x', 1],
      ['y', 20],
    ]);
  });

  test.each([',', ';'])('a .csv file may use %s', async (separator) => {
    expect(await rows('a,b\n"two\nlines",1\n'.replaceAll(',', separator), { path: 'a.csv' })).toEqual([
      ['a', 'b'],
      ['two\nlines', 1],
    ]);
  });

  test('the first row can be data', async () => {
    expect(await rows('1\t2\n3\t4\n', { settings: { header: 'data' } })).toEqual([
      ['column1', 'column2'],
      [1, 2],
      [3, 4],
    ]);
  });
});

describe('# tables', () => {
  const descriptions = '// potions\n501#\nHeals.\nWeight: 7\n#\n502#\nHeals more.\n#\n';
  const records = [
    [501, 'Heals.\nWeight: 7'],
    [502, 'Heals more.'],
  ];

  test('a known name gives the columns', () =>
    expectInEveryForm(descriptions, [['id', 'description'], ...records], 'data/IdNum2ItemDescTable.txt'));

  test('without a name the width is guessed', async () => {
    await expectInEveryForm(descriptions, [['column1', 'column2'], ...records]);
    expect((await rows('a#b#c# // first\nd##f#\n')).slice(1)).toEqual([
      ['a', 'b', 'c'],
      ['d', null, 'f'],
    ]);
  });

  test('the width can be changed', async () => {
    expect((await rows('a#\nb#\nc#\nd#\n', { settings: { width: '2' } })).slice(1)).toEqual([
      ['a', 'b'],
      ['c', 'd'],
    ]);
  });

  test.each([
    ['a missing #', '2#b', 'b'],
    ['a missing value', '2#', null],
    ['a # too many', '2#b#x#', 'b#x'],
    ['an empty piece', '2##b#', 'b'],
    ['a stray line', '2#b#\n/-- more', 'b'],
  ])('%s shifts no later record, and is pointed out', async (_, line, value) => {
    const { shape, warnings } = await decodeAs('table', `1#a#\n${line}\n3#c#\n4#d#\n5#e#\n`);
    expect(rowsOfTable(shape).slice(1, 4)).toEqual([
      [1, 'a'],
      [2, value],
      [3, 'c'],
    ]);
    expect(warnings).toEqual([expect.stringContaining('after id 2.')]);
  });
});

test('tag files split at the first =', () =>
  expectInEveryForm('# a=comment\n// b=comment\ntagA =1 = 1\n\ntagB=Größe{^n}\n', [
    ['tag', 'text'],
    ['tagA', '1 = 1'],
    ['tagB', 'Größe{^n}'],
  ]));

test('StarCraft strings hold zeros and codes', async () => {
  expect(await rows(starCraftTblFile(['Marine\0*\0Ground', '\x03M']))).toEqual([
    ['number', 'text'],
    [0, 'Marine<0>*<0>Ground'],
    [1, '<3>M'],
  ]);
});

test('Diablo II strings come in the order of their numbers', async () => {
  expect(
    await rows(
      diabloTblFile([
        ['axe', 'ÿc4Äxte'],
        ['x', 'two\nlines'],
      ]),
    ),
  ).toEqual([
    ['number', 'key', 'text'],
    [0, 'axe', 'ÿc4Äxte'],
    [1, 'x', 'two\nlines'],
  ]);
});
