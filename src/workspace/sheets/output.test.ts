import { expect, test } from 'vitest';
import type { Cell } from '../../model/shapes/table';
import { distributionOf } from './distribution';
import { formatRows, type OutputFormat } from './output';
import { sortRows } from './sort';
import { TableSheet } from './table-sheet';

const sheetOf = (cells: Cell[], type = 'text') =>
  new TableSheet({
    rowCount: cells.length,
    columns: [
      { name: 'value', type, cells },
      { name: '0', type: 'number', cells: cells.map((_, row) => row) },
    ],
  });
const write = (sheet: TableSheet, format: OutputFormat) =>
  Array.from(formatRows(sheet, sheet.rows, ['value', '0'], format), ({ text }) => text).join('');

test.each<[Cell, string]>([
  [-5.5, '-5.5'],
  ['-12', '-12'],
  [null, ''],
  ['=1+1', `"'=1+1"`],
  ['@SUM(A1)\nx', `"'@SUM(A1)\nx"`],
  [' +cmd', `"' +cmd"`],
  ['-2+3', `"'-2+3"`],
  [[1, 2], '"1;2"'],
  [[-1, -2], `"'-1;-2"`],
  ['say "hi", é', '"say ""hi"", é"'],
])('%j is %s in CSV', (cell, text) => {
  expect(write(sheetOf([cell]), 'csv')).toBe(`value,0\r\n${text},0\r\n`);
});

test('JSON keeps numbers, arrays and the order of columns, with floats as displayed', () => {
  const sheet = sheetOf([Math.fround(0.1), [Math.fround(0.7), Number.NaN], null], 'float');
  expect(write(sheet, 'jsonl')).toBe('{"value":0.1,"0":0}\n{"value":[0.7,"NaN"],"0":1}\n{"value":null,"0":2}\n');
  expect(JSON.parse(write(sheet, 'json'))).toHaveLength(3);
  expect(JSON.parse(write(sheetOf([]), 'json'))).toEqual([]);
});

test('JSON stays whole across pieces', () => {
  expect(JSON.parse(write(sheetOf(Array(100_001).fill(1)), 'json')).at(-1)).toEqual({ value: 1, 0: 100_000 });
});

test('sorting is numeric and natural, keeps ties in order, and puts empty cells last', () => {
  const sheet = sheetOf([null, 100, 'b10', 9, [9, 500], 'B9', -1]);
  const sorted = (descending: boolean) => [...sortRows(sheet, sheet.rows, { column: 'value', descending })];
  expect(sorted(false)).toEqual([6, 3, 4, 1, 5, 2, 0]);
  expect(sorted(true)).toEqual([1, 3, 4, 6, 2, 5, 0]);
});

test('a distribution counts every number', () => {
  const sheet = sheetOf([0, [24, 24], null, 12.5]);
  const { rowCount, numbers, distinctCount } = distributionOf(sheet, sheet.rows, 'value');
  expect([rowCount, distinctCount]).toEqual([3, 3]);
  expect(numbers).toMatchObject({ min: 0, median: 18.25, mean: 15.125, max: 24 });
  expect(numbers.bins.flatMap((count, bin) => (count > 0 ? [[bin, count]] : []))).toEqual([
    [0, 1],
    [12, 1],
    [23, 2],
  ]);
});
