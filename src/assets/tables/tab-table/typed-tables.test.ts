import { expect, test } from 'vitest';
import { decodeAs, rowsOfTable } from '../../../testing/assets';

async function read(content: string, path = 'a.csv') {
  const { shape, warnings } = await decodeAs('table', content, { path });
  return { names: shape.columns.map(({ name }) => name), rows: rowsOfTable(shape).slice(1), warnings };
}

const CLEAN = { names: ['id', 'name', 'weight'], rows: [[1, 'Axe, dull', 1.5]] };

test.each([
  ['a space after each comma', 'id, name, weight\n1, "Axe, dull", 1.5\n'],
  ['a space after each semicolon', 'id; name; weight\n1; Axe, dull; 1,5\n'],
  ['a separator at the end of each line', 'id,name,weight,\n1,"Axe, dull",1.5,\n'],
])('a CSV with %s reads like a clean one', async (_, content) => {
  expect(await read(content)).toEqual({ ...CLEAN, warnings: [] });
});

test('a row that names groups of columns is left out with a warning', async () => {
  expect(await read('Details,,Values\nid,name,weight\n1,"Axe, dull",1.5\n')).toEqual({
    ...CLEAN,
    warnings: ['the title above the table is left out: Details Values'],
  });
});

test('a header with an unnamed column stays the header', async () => {
  expect((await read('id,,weight\na,Axe,1.5\nb,Bow,2\n')).rows).toHaveLength(2);
  expect((await read(',name,kind\na,Axe,tool\nb,Bow,2\n')).rows).toHaveLength(2);
});

test("a game's own table keeps its spaces", async () => {
  expect((await read('id\tname\n1\t Axe\n2\t Bow\n', 'a.txt')).rows[0]).toEqual([1, ' Axe']);
});
