import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { dbcFile } from '../../testing/asset-files';
import { contextOf, formatOf, rowsOfTable } from '../../testing/assets';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { changeTable } from './change-table';
import { editTbl } from './tbl/edit';

type Texts = Record<number, string>;
interface Wanted {
  set?: Record<number, Texts>;
  remove?: number[];
  add?: (Texts & { copyOf?: number })[];
}

const mapOf = (texts: object) => new Map(Object.entries(texts).map(([key, value]) => [Number(key), value]));

async function change(path: string, bytes: Bytes, { set = {}, remove = [], add = [] }: Wanted) {
  const [format, context] = [formatOf(bytes, path), contextOf({ path, codePage: 'windows-1252' })];
  const edited = await changeTable(format, bytes, context, await format.decoders.table(bytes, context), {
    changed: new Map([...mapOf(set)].map(([row, texts]) => [row, mapOf(texts)])),
    removed: new Set(remove),
    added: add.map(({ copyOf, ...texts }) => ({ copyOf, texts: mapOf(texts) })),
  });
  return { edited, rows: rowsOfTable((await format.decoders.table(edited, context)).shape).slice(1) };
}

const latin1 = (text: string) => new Uint8Array(Buffer.from(text, 'latin1'));
const changeText = async (path: string, text: string, wanted: Wanted) =>
  Buffer.from((await change(path, latin1(text), wanted)).edited).toString('latin1');

const EXCEL = 'data/global/excel/a.txt';
const ITEMS = 'Name\tCost\tCalc\r\nAxe\t1.50\t"min(1,2)"\r\nExpansion\n\r\nBow\t 7\t\r\n\x1a';
const DESCRIPTIONS = '// items\r\n501#\r\nRed\r\n// old\r\npotion\r\n#\r\n502#\r\nBlue\r\n# // new\r\n';
const SHEET =
  'ID;P\r\nB;X3;Y3;D0\r\nC;X1;Y1;K"id"\r\nC;X2;K"hp"\r\nC;X3;K"n"\r\nC;X1;Y2;K"a"\r\nC;X3;K2;E1+1\r\nC;Y3;K5\r\nE\r\n';

// biome-ignore format: one case on each line
test.each<[string, string, string, Wanted, string]>([
  ['a cell', EXCEL, ITEMS, { set: { 0: { 0: 'Äxe' } } }, ITEMS.replace('Axe', 'Äxe')],
  ['a quoted cell', EXCEL, ITEMS, { set: { 0: { 2: 'max(1,2)' } } }, ITEMS.replace('min', 'max')],
  ['a short row', EXCEL, ITEMS, { set: { 1: { 2: 'x' } } }, ITEMS.replace('sion\n', 'sion\t\tx\r\n')],
  ['rows', EXCEL, ITEMS, { remove: [2], add: [{ 0: 'Net' }, { copyOf: 2, 0: 'Big' }] }, ITEMS.replace('Bow', 'Net\t\t\r\nBig')],
  ['no last line end', EXCEL, 'a\tb\n1\t2', { add: [{ copyOf: 0 }] }, 'a\tb\n1\t2\n1\t2'],
  ['a lone quote', EXCEL, 'a\tb\n"1\t2\n3\t4\n', { set: { 1: { 1: '5' } } }, 'a\tb\n"1\t2\n3\t5\n'],
  ['a CSV', 'a.csv', 'Prices\na;b\n"x\ny";1,5\nz;2\n', { set: { 1: { 0: 'p;q', 1: '2.25' } } }, 'Prices\na;b\n"x\ny";1,5\n"p;q";2,25\n'],
  ['tags', 'tags.txt', '# x\n tagA =one\ntagB=two\n// end\n', { set: { 0: { 1: 'a=b' } }, remove: [1], add: [{ 0: 'tagC', 1: 'c' }] }, '# x\n tagA =a=b\ntagC=c\n// end\n'],
  ['a description', 'idnum2itemdesctable.txt', DESCRIPTIONS, { set: { 1: { 1: 'A\nB' } }, add: [{ 0: '503', 1: 'C' }] }, `${DESCRIPTIONS.replace('Blue', 'A\r\nB')}503#\r\nC\r\n#\r\n`],
  ['a # row', 'idnum2itemdesctable.txt', DESCRIPTIONS, { remove: [0] }, '// items\r\n502#\r\nBlue\r\n# // new\r\n'],
  ['after a missing #', 'idnum2itemresnametable.txt', '1#a\n2#b#\n3##\n', { set: { 1: { 1: 'c' }, 2: { 1: 'd' } } }, '1#a\n2#c#\n3#d#\n'],
  ['an empty message', 'msgstringtable.txt', 'a#\n#\nc#\n', { set: { 1: { 0: 'b' } } }, 'a#\nb#\nc#\n'],
  ['SLK cells', 'a.slk', SHEET, { set: { 0: { 1: 'x;y', 2: '3' } } }, SHEET.replace('C;X3;K2;E1+1', 'C;X2;K"x;;y"\r\nC;X3;K3')],
  ['a position that SLK implied', 'a.slk', SHEET, { set: { 0: { 2: '' } } }, SHEET.replace('C;X3;K2;E1+1\r\nC;', 'C;X3;')],
  ['an SLK row', 'a.slk', SHEET, { add: [{ copyOf: 0, 0: 'b' }] }, SHEET.replace('Y3;D0', 'Y4;D0').replace('K5\r\n', 'K5\r\nC;X1;Y4;K"b"\r\nC;X3;K2\r\n')],
])('changes %s and no other byte', async (_, path, before, wanted, after) => {
  expect(await changeText(path, before, wanted)).toBe(after);
});

const DBC = dbcFile(
  [
    [70, 1],
    [80, 5],
  ],
  '\0one\0two\0',
);

// biome-ignore format: one case on each line
test.each<[string, Bytes, Wanted, RegExp]>([
  [EXCEL, latin1(ITEMS), { set: { 0: { 0: 'a\tb' } } }, /separator/],
  [EXCEL, latin1(ITEMS), { set: { 0: { 0: '안' } } }, /"안".*cannot hold/],
  [EXCEL, latin1(ITEMS), { set: { 1: { 0: '' } } }, /A row cannot be empty/],
  ['tags.txt', utf8('tagA=one\n'), { set: { 0: { 0: 'a b' } } }, /cannot be a tag/],
  ['msgstringtable.txt', utf8('a#\nb#\n'), { set: { 0: { 0: 'No #1' } } }, /would end the cell/],
  ['a.dbc', DBC, { set: { 0: { 0: '1.5' } } }, /field0 takes a whole number/],
  ['a.dbc', DBC, { set: { 0: { 0: '2147483648' } } }, /to 2147483647/],
])('%s refuses what it cannot hold (%#)', async (path, bytes, wanted, cause) => {
  await expect(change(path, bytes, wanted)).rejects.toThrow(cause);
});

test('a DBC gets new strings after the old ones', async () => {
  const { edited } = await change('a.dbc', DBC, { set: { 0: { 1: 'six' } }, add: [{ copyOf: 1, 0: '-90' }] });
  expect(edited).toEqual(
    dbcFile(
      [
        [70, 9],
        [80, 5],
        [-90 >>> 0, 5],
      ],
      '\0one\0two\0six\0',
    ),
  );
});

describe.skipIf(!CORPUS)('real tables', () => {
  test.each(['d2-patchstring.tbl', 'sc-stat_txt.tbl'])('%s is written as its own tools wrote it', async (name) => {
    const bytes = corpusBytes(`mpq/loose/${name}`);
    const written = await editTbl(bytes, contextOf(), { changed: new Map(), removed: new Set(), added: [] });
    expect(Buffer.compare(written, bytes)).toBe(0);
  });

  test.each([
    ['d2-patchstring.tbl', 2, 'Axe<3>\nof X'],
    ['sc-stat_txt.tbl', 1, 'Marine<0>*'],
    ['vanilla-CharBaseInfo.dbc', 1, 200],
    ['vanilla-Map.dbc', 1, 'Atlantis'],
    ['w3-UnitUI.slk', 2, 'units\\x;y'],
    ['openoffice-demo.slk', 1, 12.5],
  ])('%s takes a cell, a clone and a deletion', async (name, column, value) => {
    const bytes = corpusBytes(`mpq/loose/${name}`);
    const { edited: same, rows: before } = await change(name, bytes, {});
    expect(same).toBe(bytes);
    const { rows } = await change(name, bytes, {
      set: { 0: { [column]: `${value}` } },
      remove: [1],
      add: [{ copyOf: 2 }],
    });
    const stored = (table: unknown[][]) => table.map((row) => row.slice(1));
    expect(stored(rows)).toEqual(stored([before[0].with(column, value), ...before.slice(2), before[2]]));
  });
});
