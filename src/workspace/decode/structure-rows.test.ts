import { expect, test } from 'vitest';
import { array, integer, numberArray } from '../../../samples/granny/writer';
import { structureOf } from '../../testing/models';
import { structureRows } from './structure-rows';

test('any range of rows follows the open paths', async () => {
  const { shape } = await structureOf({
    Items: array(['first', 'second'].map((Name) => ({ Name, Size: integer(1) }))),
    Bytes: numberArray('u8', new Uint8Array(1000).fill(7)),
    Last: integer(5),
  });
  const linesOf = (open: string[], start: number, count: number) =>
    structureRows(shape.root, open, start, count).rows.map(({ level, name, text }) => `${level} ${name} ${text}`);
  expect(linesOf(['.0', '.0.1'], 0, 4)).toEqual(['1 Items first, second', '2 0 first', '2 1 second', '3 Name second']);
  expect(linesOf(['.1', '.0', '.0.1'], 1005, 9)).toEqual(['2 999 7', '1 Last 5']);
  expect(structureRows(shape.root, ['.0.1'], 0, 0).total).toBe(3);
});
