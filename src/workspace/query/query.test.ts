import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import type { Table } from '../../model/shapes/table';
import { seededRandom } from '../../testing/random';
import { suggestionsFor } from '../sheets/complete';
import { Selection } from '../sheets/selection';
import { TableSheet } from '../sheets/table-sheet';
import { narrowed } from './narrow';
import { parseQuery } from './parse';
import { QueryError } from './query';
import { quoteIfNeeded } from './tokens';
import { wordAt } from './word-at';

const TABLE: Table = {
  rowCount: 4,
  columns: [
    { name: 'Name', type: 'text', cells: ['Ember Blade', "Gar'dal", 'Who?', 'or'] },
    { name: 'level', type: 'number', cells: [10, 50, -5, null] },
    { name: 'speed', type: 'float', cells: Float32Array.of(0.1, 0.2, 0.3, Number.NaN) },
    { name: 'damage', type: 'number', cells: [[1, 20], [5], [], null] },
    { name: 'mesh file', type: 'text', cells: ['Items\\Gear\\a.msh', 'items/b&c.msh', 12, 'a:b'] },
    { name: '7', type: 'number', cells: [1, 0, 1, 0] },
  ],
};
const sheet = new TableSheet(TABLE);

async function find(query: string, among = sheet) {
  const selection = new Selection(among, among.rows, parseQuery(query));
  await selection.find(UNWATCHED);
  return selection.matches.join('');
}

test.each([
  ['', '0123'],
  ['name:"ember blade"', '0'],
  ['NAME:“Ember Blade”', '0'],
  ['name:ember', ''],
  ['name:ember*', '0'],
  ['name:"*r b*"', '0'],
  ["name:gar'dal", '1'],
  ['name:?r', '3'],
  ['name:"?r"', ''],
  ['name:"who?"', '2'],
  ['name:or', '3'],
  ['name==who?', '2'],
  ['name==ember*', ''],
  ['level==*', ''],
  ['level == 10', '0'],
  ['blade', '0'],
  ['50', '1'],
  ['level:<50', '02'],
  ['level:<=50', '012'],
  ['level >= 10', '01'],
  ['level: 10', '0'],
  ['level=1e1', '0'],
  ['level:-5', '2'],
  ['level:>-5', '01'],
  ['level:[10 TO 50]', '01'],
  ['level:{10 to 50]', '1'],
  ['level:[* TO 10}', '2'],
  ['level:*', '012'],
  ['level:*0', '01'],
  ['NOT level:*', '3'],
  ['NOT level:<50', '13'],
  ['-level:10 -(level:50)', '23'],
  ['not(level:10 or level:50)', '23'],
  ['level:(10 OR 50)', '01'],
  ['speed:0.1', '0'],
  ['speed:.2', '1'],
  ['speed:>0.1', '12'],
  ['speed:<=0.3', '012'],
  ['speed:>=0.100000001', '12'],
  ['speed:0.100000001', ''],
  ['speed:nan', '3'],
  ['damage:20', '0'],
  ['damage:[2 TO 19]', '1'],
  ['"mesh file":items/gear/*', '0'],
  ['"mesh file":"items\\b&c.msh"', '1'],
  ['"mesh file":12', '2'],
  ['"mesh file":"a:b"', '3'],
  ['7:true', '02'],
  ['level:50 OR level:10 AND 7:1', '01'],
  ['(level:50 OR level:10) AND 7:1', '0'],
  ['7:1 level:10 OR 7:0 level:50', '01'],
  ['(7:1) '.repeat(60), '02'],
  [`name:${'*e'.repeat(40)}*x`, ''],
])('%s finds the rows %s', async (query, rows) => {
  expect(await find(query)).toBe(rows);
});

test.each([
  ['levle:5', 'levle', 'no row has the key "levle". Did you mean "level"?'],
  ['7:1 AND mesh:x', 'mesh', 'Did you mean "mesh file"?'],
  ['zzzzzzzz:5', 'zzzzzzzz', /"zzzzzzzz"$/],
  ['level:', ':', 'a value is missing after "level:"'],
  ['level: AND 7:1', ':', 'a value is missing'],
  ['level:<ten', 'ten', 'a number such as 12.5 was expected'],
  ['level:<1,5', '1,5', 'a number such as 12.5 was expected'],
  ['level:[1 2]', '[1 2]', 'a range is written as'],
  ['level:[9 TO 2]', '[9 TO 2]', 'smaller number'],
  ['level:[1 TO', '[', 'range is not closed'],
  ['name:"ember', '"', 'quotation is not closed'],
  ['level=>5', '=>', '"=>" is not one of'],
  ['level != 5', '!', 'write NOT key:value'],
  ['name:a:b', ':', 'in quotes'],
  ['(level:5', '(', 'bracket is not closed'],
  ['level:5)', ')', 'this bracket was never opened'],
  ['level:5 AND', 'AND', 'a condition is missing after AND'],
  ['level:5 and or 7:1', 'or', 'was expected before "or"'],
  ['() x', '()', 'empty'],
])('%s is a mistake at %s', async (query, place, message) => {
  const error = await find(query).catch((thrown) => thrown);
  expect(query.slice(error.mistake.start, error.mistake.end)).toBe(place);
  expect(error.message).toMatch(message);
});

test('a query is narrowed to exactly one value, whatever signs it holds', async () => {
  const cells = ['level*1', 'level*1+1', '*', 'a?', 'ab', 'not', '-x', 'say "x"'];
  const formulas = new TableSheet({ rowCount: cells.length, columns: [{ name: '-f', type: 'text', cells }] });
  for (const [row, cell] of cells.entries()) expect(await find(narrowed('', '-f', cell), formulas)).toBe(`${row}`);
  expect(await find(narrowed('level:10 or level:50', '7', 0))).toBe('1');
});

test('any text is a query or a mistake with a place in it', () => {
  const pieces = [
    'a',
    'level',
    ':',
    '<',
    '=',
    ' ',
    ' ',
    '(',
    ')',
    '"',
    '[',
    ']',
    ' TO ',
    '1',
    '-',
    'NOT',
    'OR',
    '*',
    '\\',
  ];
  const random = seededRandom(3);
  for (let round = 0; round < 3000; round++) {
    const query = Array.from({ length: 1 + random(8) }, () => pieces[random(pieces.length)]).join('');
    try {
      parseQuery(query);
    } catch (error) {
      expect(error, query).toBeInstanceOf(QueryError);
      expect(error.mistake.end, query).toBeLessThanOrEqual(query.length);
    }
  }
});

test.each([
  ['7:1 AND me|', ['"mesh file":', 'Name:'], 'me'],
  ['sp|d:5', [], 'spd'],
  ['lev|:5', ['level'], 'lev'],
  ['name:e|', ['"Ember Blade"'], 'e'],
  ['name:"ember b|', ['"Ember Blade"'], '"ember b'],
  ['name:o|', ['"or"', '"Who?"'], 'o'],
  ['7:|', ['1', '0'], ''],
  ['7:(|', ['1', '0'], ''],
  ['name:(who? OR em|', ['"Ember Blade"'], 'em'],
  ['name:(who?) le|', ['level:', '"mesh file":'], 'le'],
])('%s is completed', async (typed, texts, replaced) => {
  const query = typed.replace('|', '');
  const word = wordAt(query, typed.indexOf('|'));
  const suggested = (await suggestionsFor(sheet, word, UNWATCHED)).map(
    ([value]) => quoteIfNeeded(`${value}`) + word.suffix,
  );
  expect([suggested, query.slice(word.start, word.end)]).toEqual([texts, replaced]);
});

test.each(['', 'level:<', 'level:5 ', 'level:(5 '])('nothing is suggested after "%s"', (query) => {
  expect(wordAt(query, query.length)).toBeUndefined();
});
