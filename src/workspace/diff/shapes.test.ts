import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { memorySource } from '../../bytes/source';
import { UNWATCHED } from '../../model/job';
import type { Cell, Table } from '../../model/shapes/table';
import { align } from './align';
import { compareCells } from './cells';
import type { Change } from './change';
import { changeRows } from './change-tree';
import { compareLines } from './lines';
import { comparePictures } from './pixels';
import { compareBytes } from './ranges';

function applyEdits(before: string[], after: string[]) {
  const { edits, isCoarse } = align({ before, after });
  const result = edits.reduceRight(
    (list, { before: old, after: now }) => [
      ...list.slice(0, old.start),
      ...after.slice(now.start, now.end),
      ...list.slice(old.end),
    ],
    before,
  );
  return { result, isCoarse };
}

test('the edits turn any list into any other', () => {
  const list = fc.array(fc.constantFrom(...'abcdefgh'));
  fc.assert(fc.property(list, list, (before, after) => void expect(applyEdits(before, after).result).toEqual(after)));
});

test('a search that would take too long gives coarser edits that are still right', () => {
  const middle = Array.from({ length: 100_000 }, (_, index) => `${index}`);
  const after = ['first', ...middle.toReversed(), 'last'];
  expect(applyEdits(['first', ...middle, 'last'], after)).toEqual({ result: after, isCoarse: true });
});

test('lines come with their numbers and a little context, whatever ends them', () => {
  const before = [...'abcdefghijklmn'].join('\r\n');
  const { lines } = compareLines({ before, after: `${[...'aXbcdefghijklm'].join('\n')}\n` });
  expect(lines.map(({ before = '-', after = '-', text }) => `${before} ${after} ${text}`).join()).toBe(
    '1 1 a,- 2 X,2 3 b,3 4 c,4 5 d,11 12 k,12 13 l,13 14 m,14 - n',
  );
});

test('a rewritten line says which words differ', () => {
  const { lines } = compareLines({ before: 'cost = 150 -- gold', after: 'cost = 1250 -- gold' });
  expect(lines.map(({ text, span = [] }) => text.slice(...span))).toEqual(['150', '1250']);
});

const table = (names: string[], ...rows: Cell[][]): Table => ({
  rowCount: rows.length,
  columns: names.map((name, column) => ({ name, type: 'text', cells: rows.map((row) => row[column]) })),
});

test('rows go by their ids and columns by their names', () => {
  const before = table(['id', 'name', 'cost'], [1, 'Apple', 5], [2, 'Pear', 0], [3, 'Fig', 9]);
  const after = table(
    ['id', 'cost', 'name', 'note'],
    [4, 1, 'Nut', null],
    [2, 7, 'Pear', null],
    [1, 5, 'Apple', 'red'],
  );
  expect(compareCells({ before, after })).toEqual([
    { row: '2', column: 'cost', before: '0', after: '7' },
    { row: '1', column: 'note', after: 'red' },
    { row: '3', before: '3 | Fig | 9' },
    { row: '4', after: '4 | 1 | Nut | ' },
  ]);
});

test('an id that repeats leaves the other rows matched and named by theirs', () => {
  const before = table(['id', 'b'], [1, 'a'], [2, 'b'], [2, 'c'], [3, 'd'], [4, 'e']);
  const after = table(['id', 'b'], [4, 'E'], [1, 'a'], [2, 'c'], [2, 'B'], [3, 'd']);
  expect(compareCells({ before, after })).toEqual([
    { row: '4', column: 'b', before: 'e', after: 'E' },
    { row: '2 #4', column: 'b', before: 'b', after: 'B' },
  ]);
});

test('without ids, an inserted row does not shift the rest', () => {
  const before = table(['a', 'b'], [0, 'x'], [0, 'y'], [0, 'z']);
  const after = table(['a', 'b'], [0, 'new'], [0, 'x'], [0, 'y'], [0, 'Z']);
  expect(compareCells({ before, after })).toEqual([
    { row: '0 #4', column: 'b', before: 'z', after: 'Z' },
    { row: '0 #1', after: '0 | new' },
  ]);
});

test('differing bytes form ranges, also across reads', async () => {
  const edge = 4 * 2 ** 20;
  const after = new Uint8Array(edge + 110)
    .fill(1, 3, 4)
    .fill(1, 6, 7)
    .fill(1, edge - 2, edge + 2);
  const sources = { before: memorySource(new Uint8Array(edge + 100)), after: memorySource(after) };
  expect(await compareBytes(sources, UNWATCHED)).toMatchObject({
    differing: 16,
    ranges: [
      { start: 3, end: 7 },
      { start: edge - 2, end: edge + 2 },
      { start: edge + 100, end: edge + 110 },
    ],
  });
});

test('pictures open at the first frame that differs, and count pixels that only one has', () => {
  const frame = (...greys: number[]) => [
    { width: greys.length, height: 1, rgba: Uint8Array.from(greys.flatMap((grey) => [grey, grey, grey, 255])) },
  ];
  const before = { storage: '', frames: [frame(1), frame(1, 2)] };
  const after = { storage: '', frames: [frame(1), frame(1, 9, 3), frame(4)] };
  expect(comparePictures({ before, after })).toMatchObject({
    frameCount: 3,
    changedFrames: [1, 2],
    frame: 1,
    changedPixels: 2,
  });
});

test('the tree counts, folds and filters', () => {
  const changes: Change[] = [
    { kind: 'added', path: 'a/b/c/one', label: 'Sword' },
    { kind: 'changed', path: 'A/B/two' },
    { kind: 'removed', path: 'three' },
  ];
  const shown = (text: string, ...closed: string[]) =>
    changeRows(changes, { hidden: ['removed'], text }, new Set(closed));
  expect(shown('').map(({ depth, name }) => `${depth} ${name}`)).toEqual(['0 a/b', '1 c', '2 one', '1 two']);
  expect(shown('', 'a/b/')).toMatchObject([{ isOpen: false, counts: { added: 1, changed: 1, removed: 0 } }]);
  expect(shown('swo').map(({ name }) => name)).toEqual(['a/b/c', 'one']);
});
