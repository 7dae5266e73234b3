import { describe, expect, test } from 'vitest';
import { dbcFile } from '../../testing/asset-files';
import { decodeAs, formatOf, rowsOfTable } from '../../testing/assets';

async function read(content, path = 'unnamed') {
  const { shape, warnings } = await decodeAs('table', content, { path });
  return { rows: rowsOfTable(shape).slice(1), warnings };
}

test("an SLK cell has the characters that Excel's escapes stand for", async () => {
  const { rows } = await read(
    'ID;P\nC;X1;Y1;K"a"\nC;Y2;K"one\x1b :two"\nC;Y3;K"it\x1b)2s \x1bNBet\x1bNBe \x1bN{"\nE\n',
  );
  expect(rows).toEqual([['one\ntwo'], ['it’s été ß']]);
});

test('a DBC column of floats may hold values near zero, and flags stay integers', async () => {
  const floats = Float32Array.of(1e-6, 0.5, -3.75, 6e-17);
  const flags = [0x20000000, 0x10000000, 0x40000000, 0x20000000];
  const { rows } = await read(
    dbcFile(
      Array.from(new Int32Array(floats.buffer), (bits, row) => [bits, flags[row]]),
      '\0',
    ),
  );
  expect(rows).toEqual(flags.map((flag, row) => [floats[row], flag]));
});

test('a line of a tag file that has no tag is a row of its own', async () => {
  expect((await read('a=1\nb=* Find\n* Join\n\nc=3\n')).rows).toEqual([
    ['a', '1'],
    ['b', '* Find'],
    ['', '* Join'],
    ['c', '3'],
  ]);
});

test('a Diablo II table may have one column, in which a comma parts nothing', async () => {
  const text = 'Name\r\nthe Axe, Dull\r\nthe Bow, Bent\r\n';
  for (const path of ['data/global/excel/Titles.txt', 'UniquePrefix.txt']) {
    expect((await read(text, path)).rows).toEqual([['the Axe, Dull'], ['the Bow, Bent']]);
  }
  expect(formatOf(text, 'data/readme.txt')?.id).toBe('text');
});

describe('a # table', () => {
  test.each([
    ['a stray sign', 'a#x#+\n\n// next\nb#y#\nc#z#\n', 'a x b y c z', 'after a.'],
    ['a missing # before a name', 'a#x\nb#y#\nc#z#\n', 'a x b y c z', 'after a.'],
    ['two missing # in a row', '1#x\n2#y\n\n3#z#\n', '1 x 2 y 3 z', 'after id 1, 2.'],
    ['a missing # among numbers', '1#4\n2#5#\n3#6#\n', '1 4 2 5 3 6', 'after id 1.'],
  ])('with %s has every row right', async (_, text, cells, place) => {
    const { rows, warnings } = await read(text, 'mp3NameTable.txt');
    expect([rows.flat().join(' '), warnings]).toEqual([cells, [expect.stringContaining(place)]]);
  });

  test('may have a description that ends with a number', async () => {
    expect(await read('1#\nWeight:\n70#\n2#\n5\n#\n', 'num2itemdesctable.txt')).toEqual({
      rows: [
        [1, 'Weight:\n70'],
        [2, 5],
      ],
      warnings: [],
    });
  });
});

describe('a CSV', () => {
  test('may have a tab in a text', async () => {
    expect((await read('id,name\n1,Ember\tBlade\n2,Axe\n', 'a.csv')).rows).toEqual([
      [1, 'Ember\tBlade'],
      [2, 'Axe'],
    ]);
  });

  test.each(['1400', '1.400', '1\u00a0400'])('with decimal commas has numbers, %s among them', async (level) => {
    expect(await read(`name;weight;level\nv1.0, old;1,5;${level}\nAxe;0,750;7\n`, 'a.csv')).toEqual({
      rows: [
        ['v1.0, old', 1.5, 1400],
        ['Axe', 0.75, 7],
      ],
      warnings: [],
    });
  });

  test('with a comma that may part thousands says so', async () => {
    expect(await read('id;cost\n1;1,400\n', 'a.csv')).toEqual({
      rows: [[1, '1,400']],
      warnings: [expect.stringContaining('the comma in 1,400')],
    });
  });
});

test("in a game's own table a comma makes a list, not a fraction", async () => {
  expect((await read('id\tlevels\n1\t1,5\n', 'a.txt')).rows).toEqual([[1, '1,5']]);
});
