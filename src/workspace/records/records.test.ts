import { describe, expect, test, vi } from 'vitest';
import { arz } from '../../archives/crate/arz';
import type { Bytes } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import type { Field } from '../../model/records';
import { openWith } from '../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes } from '../../testing/corpus';
import { seededRandom } from '../../testing/random';
import { bool, expectedRecords, float, int, text, writeArz } from '../../testing/records';
import { BLOB_HOST } from '../host';
import { parseQuery } from '../query/parse';
import { Selection } from '../sheets/selection';
import { Catalog } from '../stack/catalog';
import { Layer } from '../stack/layer';
import { localPool } from '../tasks';
import { RecordSheet } from './record-sheet';

async function sheetOf(...databases: Bytes[]) {
  const layers = databases.map(async (bytes) => {
    const { archive } = await openWith(arz, bytes, 'test.arz');
    return new Layer({ path: 'test.arz', source: new Blob([bytes]) }, arz, archive);
  });
  return new RecordSheet(new Catalog(await Promise.all(layers)), localPool(BLOB_HOST));
}

async function find(sheet: RecordSheet, query: string, candidates = sheet.rows) {
  const selection = new Selection(sheet, candidates, parseQuery(query));
  await selection.find(UNWATCHED);
  return { selection, paths: sheet.read(await selection.rows(), ['path']).flat() };
}

const BASE = [
  { path: 'a10.dbr', fields: [text('Class', 'Sword'), int('level', 10), float('speed', 0.1), int('zero', 0)] },
  { path: 'a9.dbr', fields: [text('Class', 'Sword'), int('level', 20), text('loot', 'x.dbr', 'Y.dbr')] },
  { path: 'b.dbr', fields: [text('Class', 'Axe'), bool('onlyInBase', 1)] },
];
const MOD = [{ path: 'B.dbr', fields: [int('LEVEL', 30), text('Class', 'Sword')] }];
const stack = async () => sheetOf(await writeArz(BASE), await writeArz(MOD, 'titan-quest'));

test('a query sees only the winning records, across layers whose string ids differ', async () => {
  const sheet = await stack();
  expect((await find(sheet, 'class:sword')).paths).toEqual(['a9.dbr', 'a10.dbr', 'B.dbr']);
  expect((await find(sheet, 'level:>10 level:<=30')).paths).toEqual(['a9.dbr', 'B.dbr']);
  expect((await find(sheet, 'loot:y.dbr OR path:b*')).paths).toEqual(['a9.dbr', 'B.dbr']);
  expect((await find(sheet, 'x.db')).paths).toEqual(['a9.dbr']);
  await expect(find(sheet, 'onlyInBase:1')).rejects.toThrow('no row has the key');
});

test('a query about a class or a path unpacks only those records', async () => {
  const sheet = await stack();
  const load = vi.spyOn(sheet, 'load');
  await find(sheet, 'level:10 class:sw* NOT (path:a9* OR level:30)');
  expect(sheet.read(load.mock.calls[0][0], ['path']).flat()).toEqual(['a10.dbr', 'B.dbr']);
});

test('a key that only other records have is no mistake', async () => {
  const sheet = await stack();
  expect((await find(sheet, 'loot:*', sheet.rows.subarray(0, 1))).paths).toEqual([]);
});

test('the fields that differ are the default columns, and cells hold displayed values', async () => {
  const sheet = await stack();
  sheet.catalog.labels = new Map([[0, 'Ember Blade']]);
  const columns = (await find(sheet, '')).selection.columns();
  const shown = columns.filter(({ isDefault }) => isDefault).map(({ name }) => name);
  expect(shown).toEqual(['path', 'name', 'level', 'loot', 'speed']);
  expect(sheet.read([0, 1], shown)).toEqual([
    ['a10.dbr', 'Ember Blade', 10, null, 0.1],
    ['a9.dbr', null, 20, ['x.dbr', 'Y.dbr'], null],
  ]);
  expect((await find(sheet, 'name:ember*')).paths).toEqual(['a10.dbr']);
});

test('a damaged record is reported, and matches not even a negation', async () => {
  const bytes = await writeArz(BASE);
  bytes.fill(0, 24, 30);
  const { selection, paths } = await find(await sheetOf(bytes), 'NOT level:20');
  expect([paths, selection.unreadable]).toEqual([['b.dbr'], [0]]);
});

type Plain = { path: string; fields: Field[] };
type Check = { query: string; holds(record: Plain): boolean };

/** Random queries about values that occur, each with an evaluation of its own that shares no code with ours. */
function randomChecks(records: Plain[], seed: number) {
  const random = seededRandom(seed);
  const pick = <T>(items: T[]) => items[random(items.length)];
  const shown = (value: number) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9]
      .map((digits) => +value.toPrecision(digits))
      .find((short) => Math.fround(short) === value);
  const valuesOf = ({ type, values }: Field) => (type === 'float' ? values.map(shown) : values);
  const folded = (value: string) => value.toLowerCase().replaceAll('\\', '/');

  function term(): Check {
    const { fields } = pick(records);
    const field = pick([pick(fields), ...fields.filter(({ values }) => values[0])]);
    const [key, value] = [field.key.toUpperCase(), pick(valuesOf(field))];
    const some = (test) => (record: Plain) =>
      record.fields.some(
        (other) =>
          other.key.length === key.length &&
          other.key.toUpperCase() === key &&
          valuesOf(other).some((found) => typeof found === typeof value && test(found)),
      );
    if (typeof value === 'string') {
      if (/["*]/.test(value)) return term();
      const start = value.slice(0, 1 + random(value.length));
      return pick([
        { query: `"${key}":"${value}"`, holds: some((found) => folded(found) === folded(value)) },
        { query: `"${key}":"${start}*"`, holds: some((found) => folded(found).startsWith(folded(start))) },
      ]);
    }
    return pick([
      { query: `"${key}":${value}`, holds: some((found) => found === value) },
      { query: `"${key}":<${value}`, holds: some((found) => found < value) },
      { query: `"${key}":<=${value}`, holds: some((found) => found <= value) },
      { query: `"${key}":>${value}`, holds: some((found) => found > value) },
      { query: `"${key}":>=${value}`, holds: some((found) => found >= value) },
      { query: `"${key}":{${value - 5} TO ${value}]`, holds: some((found) => found > value - 5 && found <= value) },
    ]);
  }

  function tree(depth: number): Check {
    if (depth === 0) return term();
    const [a, b] = [tree(random(depth)), tree(random(depth))];
    return pick([
      { query: `(${a.query}) AND (${b.query})`, holds: (record) => a.holds(record) && b.holds(record) },
      { query: `${a.query} OR ${b.query}`, holds: (record) => a.holds(record) || b.holds(record) },
      { query: `NOT (${a.query})`, holds: (record) => !a.holds(record) },
    ]);
  }
  return Array.from({ length: 60 }, () => tree(random(4)));
}

async function expectAgreement(bytes: Bytes, records: Plain[]) {
  const sheet = await sheetOf(bytes);
  for (const { query, holds } of randomChecks(records, records.length)) {
    const expected = records.filter(holds).map(({ path }) => path);
    expect((await find(sheet, query)).paths.sort(), query).toEqual(expected.sort());
  }
}

test('random queries agree with a naive evaluation', async () => {
  const random = seededRandom(5);
  const records = Array.from({ length: 300 }, (_, index) => ({
    path: `records/${index}.dbr`,
    fields: [
      text('Class', ['Sword', 'SWORD', 'Sword of two hands', 'Axe'][random(4)]),
      int('level', random(20) - 5),
      float('damage', ...Array.from({ length: 1 + random(3) }, () => random(30) / 10)),
      bool('soulbound', random(2)),
    ].filter((_, field) => field === 0 || random(4) > 0),
  }));
  await expectAgreement(await writeArz(records), records);
});

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusArchives('arz').filter((name) => name.endsWith('.arz')))('random queries agree on %s', (name) =>
    expectAgreement(corpusBytes(name), expectedRecords(name)),
  );
});
