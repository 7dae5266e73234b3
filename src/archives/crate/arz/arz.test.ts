import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeDbr } from '../../../assets/tables/dbr/parse';
import { concat, viewOf } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { byteStringAt } from '../../../bytes/byte-strings';
import { decodeText } from '../../../codecs/text';
import { Mark } from '../../../model/entries';
import { UNWATCHED } from '../../../model/job';
import { checkPackedRecord, unpackRecord, wordToFloat } from '../../../model/packed-record';
import type { Field } from '../../../model/records';
import { openWith } from '../../../testing/archives';
import { CORPUS, corpusArchives, corpusBytes, corpusPath, readExpectedList, sha256 } from '../../../testing/corpus';
import { seededRandom } from '../../../testing/random';
import { bool, expectedRecords, float, int, text, writeArz } from '../../../testing/records';
import { arz } from '.';
import { arzEntries } from './entry';
import { HEADER } from './layout';
import { readStringTable } from './tables';

const SWORD = {
  path: 'records/items/sword.dbr',
  time: Date.UTC(2021, 4, 6, 7, 8, 9, 123),
  fields: [
    text('templateName', 'database/templates/weapon.tpl'),
    text('Class', 'WeaponMelee_Sword'),
    text('FileDescription', 'Épée; très bonne'),
    float('damage', 0.1, -2.5, 300),
    int('level', -2_147_483_648, 50),
    int('nothing'),
    bool('soulbound', 1),
  ],
};
const RECORDS = [SWORD, { path: 'records/empty.dbr', fields: [] }];

async function open(bytes) {
  const opened = await openWith(arz, bytes, 'test.arz');
  const { records, shared, codePage } = opened.archive;
  const stringAt = (id: number) => decodeText(byteStringAt(records.strings, id), codePage);
  return {
    ...opened,
    fields: async (entry: number) => unpackRecord(await opened.read(entry), stringAt),
    dbr: async (entry: number) => decodeText(arzEntries.records?.toFile(await opened.read(entry), shared), codePage),
    classes: () => Array.from(records.classes, (index) => records.classNames[index]),
  };
}
const dbrOf = async (...fields: Field[]) => (await open(await writeArz([{ path: 'a.dbr', fields }]))).dbr(0);

describe.each(['grim-dawn', 'titan-quest'])('%s', (game) => {
  test('reads back what was written', async () => {
    const { archive, paths, fields, classes } = await open(await writeArz(RECORDS, game));
    expect(archive.game).toBe(game);
    expect(paths()).toEqual(RECORDS.map(({ path }) => path));
    expect([await fields(0), await fields(1)]).toEqual([SWORD.fields, []]);
    expect(classes()).toEqual(['WeaponMelee_Sword', '']);
    expect(await archive.describeEntry(0)).toContainEqual({ label: 'Modified', number: SWORD.time, unit: 'unix-ms' });
    expect(await archive.verify(UNWATCHED)).toEqual([]);
  });

  test('the shape of the rows decides the game, whatever the version says', async () => {
    const bytes = await writeArz(RECORDS, game);
    bytes[0] = 6 - bytes[0];
    const { archive, fields } = await open(bytes);
    expect([archive.game, await fields(0)]).toEqual([game, SWORD.fields]);
  });

  test('regions cover every byte but the count of strings in detail', async () => {
    const bytes = await writeArz(RECORDS, game);
    const regions = await (await open(bytes)).archive.regions(0, bytes.length);
    const details = regions.filter(({ label }) => !['header', 'record table', 'string table'].includes(label));
    expect(details.reduce((sum, { length }) => sum + length, 0)).toBe(bytes.length - 4);
  });
});

test('a record is saved as .dbr text with its own string bytes', async () => {
  expect(await dbrOf(...SWORD.fields.slice(2))).toBe(
    'FileDescription,Épée; très bonne,\r\ndamage,0.100000;-2.500000;300.000000,\r\n' +
      'level,-2147483648;50,\r\nnothing,,\r\nsoulbound,1,\r\n',
  );
});

test('a float gets more than six decimals only where it needs them', async () => {
  expect(await dbrOf(float('x', 4e-7, 0.1, -0.12345678, 1.0000001, 1e-45))).toBe(
    `x,0.0000004;0.100000;-0.12345678;1.0000001;0.${'0'.repeat(44)}1,\r\n`,
  );
});

test('floats are saved as C prints them, wherever that gives the same bits back', async () => {
  expect(await dbrOf(float('x', -0, Number.NaN, -Infinity, 0.9999999, 2 ** 100))).toBe(
    'x,-0.000000;nan;-inf;0.9999999;1267650600228229401496703205376.000000,\r\n',
  );
  const random = seededRandom(2);
  const values = Array.from({ length: 60_000 }, () => wordToFloat(random(2 ** 32))).filter((x) => Math.abs(x) < 1e21);
  const texts = (await dbrOf(float('x', ...values))).split(',')[1].split(';');
  const isRight = (x: number, index: number) =>
    Math.fround(Number(x.toFixed(6))) === x ? texts[index] === x.toFixed(6) : Math.fround(Number(texts[index])) === x;
  expect(values.filter((x, index) => !isRight(x, index))).toEqual([]);
});

test('the bytes of a record are named by field', async () => {
  const { archive, read } = await open(await writeArz([{ path: 'a.dbr', fields: [float('damage', 0.1, 2)] }]));
  expect(arzEntries.records?.regions(await read(0), archive.shared)).toEqual([
    { offset: 0, length: 8, label: 'damage: type, count and key', value: 'float × 2' },
    { offset: 8, length: 4, label: 'damage[0]', value: '0.1' },
    { offset: 12, length: 4, label: 'damage[1]', value: '2' },
  ]);
});

test.each([
  [[7, 0], 'has the type 7'],
  [[2 << 16, 0, 5], 'needs 16 bytes, but the record has 12'],
  [[0], 'needs 8 bytes'],
  [[0, 3], 'refers to string 3, but the string table has 3'],
  [[2 | (1 << 16), 0, -1], 'refers to string 4294967295'],
])('the words %j are a damaged record', (words, message) => {
  expect(() => checkPackedRecord(new Uint8Array(Int32Array.from(words).buffer), 3)).toThrow(message);
});

test('a bad path id costs one name only', async () => {
  const bytes = await writeArz(RECORDS);
  viewOf(bytes).setUint32(HEADER.read(bytes).recordTableOffset, 9999, true);
  const { archive, paths, fields } = await open(bytes);
  expect(paths()).toEqual(['unnamed/0.dbr', 'records/empty.dbr']);
  expect([...archive.entries.marks]).toEqual([Mark.nameless, 0]);
  expect(await fields(0)).toEqual(SWORD.fields);
  expect((await archive.verify(UNWATCHED)).map(({ message }) => /of the (.*) is/.exec(message)[1])).toEqual([
    'whole file',
    'record table',
  ]);
});

test('a missing footer is only a warning', async () => {
  const { archive } = await open((await writeArz(RECORDS)).subarray(0, -16));
  expect(await archive.verify(UNWATCHED)).toEqual([
    { severity: 'warning', message: expect.stringContaining('missing') },
  ]);
});

test('string ids continue across blocks', () => {
  const block = (letter: number) => new ByteBuilder().u32(1).u32(1).u8(letter).finish();
  const strings = readStringTable(concat([block(65), block(66), block(67)]));
  expect(Array.from(strings.starts, (_, id) => [...byteStringAt(strings, id)])).toEqual([[65], [66], [67]]);
});

describe.skipIf(!CORPUS)('real files', () => {
  test.each(corpusArchives('arz').filter((name) => name.endsWith('.arz')))('%s', async (name) => {
    const { archive, paths, read, fields, classes } = await open(corpusBytes(name));
    const [found, types] = [[], classes()];
    const records = expectedRecords(name);
    for (const [entry, path] of paths().entries()) {
      found.push({ path, size: archive.entries.sizes[entry], hash: sha256(await read(entry)) });
      expect(JSON.stringify({ path, type: types[entry], fields: await fields(entry) })).toBe(
        JSON.stringify(records[entry]),
      );
    }
    expect(found).toEqual(readExpectedList(`${name}.expected.tsv`));
    expect(await archive.verify(UNWATCHED)).toEqual([]);
  });

  const sources = CORPUS ? readdirSync(corpusPath('arz/text')).filter((name) => /^gd_.*\.dbr$/.test(name)) : [];
  test.each(sources)('the source %s agrees with its record', async (name) => {
    const [archiveName, record] = name.split('.');
    const { paths, dbr, fields } = await open(corpusBytes(`arz/${archiveName}.arz`));
    const entry = paths().findIndex((path) => path.endsWith(`/${record}.dbr`));
    const source = corpusBytes(`arz/text/${name}`);
    const plain = (all: Field[]) =>
      Object.fromEntries(all.map(({ key, values }) => [key, values.join(';').toLowerCase()]));
    expect(plain(decodeDbr(source, { settings: {} }).shape.fields)).toEqual(plain(await fields(entry)));

    const sourceText = decodeText(source, 'windows-1252');
    const wasExtracted = !sourceText.includes(',,');
    if (wasExtracted) expect(await dbr(entry)).toBe(sourceText.replaceAll('\n', '\r\n'));
  });
});
