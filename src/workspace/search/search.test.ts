import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../../bytes/arrays';
import { KiB, MiB } from '../../bytes/limits';
import { loadEncoder } from '../../codecs/text';
import { UNWATCHED } from '../../model/job';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { noise, prose } from '../../testing/random';
import { expectedRecords, float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { type Hit, placeOf } from './hits';
import type { Pattern } from './pattern';
import { findPlaces } from './places';
import { type FileHits, searchFiles } from './search';

const korean = await loadEncoder('euc-kr');
const wide = (string: string) => Uint8Array.from(Buffer.from(string, 'utf16le'));

async function search({ catalog, workspace }, pattern: Pattern, limits = {}, job = UNWATCHED) {
  const pieces: FileHits[][] = [];
  const call = { ...job, emit: async (piece) => void pieces.push(piece) };
  const result = await searchFiles(catalog, catalog.files, { pattern, ...limits }, workspace.pool, call);
  const hits = pieces.flat().flatMap(({ file, hits }) => hits.map((hit) => ({ path: file.path, ...(hit as object) })));
  return { ...result, pieces, hits: hits as Record<string, unknown>[] };
}

const openArc = async (files) => drop({ 'a.arc': await archiveOf('arc-grim-dawn', files) });

test('a hit has its line or offset, its encoding and its context', async () => {
  const files = {
    'korean.txt': korean('첫째 줄입니다\r\n  빨간 포션은 체력을 회복합니다 (HP)\r\n'),
    'wide.txt': wide('\ufeffone\rtwo\nA 포션 here\nfour'),
    'model.bin': concat([Uint8Array.of(0, 1, 2), utf8('큰 포션.bmp'), Uint8Array.of(0, 65)]),
  };
  const opened = await drop({ 'a.grf': await archiveOf('grf-200', files) });
  const { hits } = await search(opened, { kind: 'text', text: '포션' });
  const excerpts = Object.fromEntries(
    hits.map((hit) => [hit.path, [hit.line, hit.offset, hit.encoding, hit.before, hit.match, hit.after]]),
  );
  expect(excerpts).toEqual({
    'korean.txt': [2, 22, 'euc-kr', '빨간 ', '포션', '은 체력을 회복합니다 (HP)'],
    'wide.txt': [3, 22, 'utf-16le', 'A ', '포션', ' here'],
    'model.bin': [undefined, 7, 'utf-8', '큰 ', '포션', '.bmp'],
  });
  expect((await search(opened, { kind: 'text', text: 'hp' })).hits).toMatchObject([
    { before: '빨간 포션은 체력을 회복합니다 (', match: 'HP' },
  ]);
  expect((await search(opened, { kind: 'hex', text: '01 0?' })).hits).toMatchObject([
    { offset: 1, before: '00 ', match: '01 02', after: ' ED 81 B0 20 ED 8F AC EC' },
  ]);
});

describe('hits across sectors and read windows', () => {
  const SEAMS = [4 * KiB, 256 * KiB, 8 * MiB - 64 * KiB, 8 * MiB, 16 * MiB - 64 * KiB, 16 * MiB, 17 * MiB];
  const content = Buffer.alloc(17 * MiB + 2, prose(5000));
  SEAMS.forEach((seam, index) => void content.write(' NEEDLE ', seam - 7 + (index % 6)));
  const whole = content.toString('latin1');
  const expected = [...whole.matchAll(/needle/gi)].map(({ index }) => ({
    offset: index,
    line: whole.slice(0, index).split('\n').length,
  }));
  const archive = archiveOf('arc-grim-dawn', { 'huge.txt': new Uint8Array(content) });

  test.each([
    ['text', 'needle'],
    ['regex', 'ne[ae]dle'],
    ['mention', 'needle'],
    ['hex', '4E 45 ?? 44 4C 45'],
  ] as const)('are found once by %s', async (kind, text) => {
    const { hits, pieces } = await search(await drop({ 'a.arc': await archive }), { kind, text });
    expect(expected).toHaveLength(SEAMS.length);
    expect(hits).toMatchObject(kind === 'hex' ? expected.map(({ offset }) => ({ offset })) : expected);
    expect(pieces.length).toBeGreaterThan(1);
  });

  test('are found by an expression however long they are', async () => {
    const pattern = { kind: 'regex', text: 'NEEDLE[^N]+NEEDLE', matchCase: true } as const;
    const { hits, searchedInPieces } = await search(await drop({ 'a.arc': await archive }), pattern);
    const spans = [...whole.matchAll(/NEEDLE[^N]+NEEDLE/g)].map((it) => ({ offset: it.index, length: it[0].length }));
    expect(hits).toMatchObject(spans);
    expect(searchedInPieces).toEqual([]);
    const across = await search(await drop({ 'a.arc': await archive }), { kind: 'regex', text: 'needle[^]*needle' });
    const [first, last] = [expected[0].offset, expected.at(-1).offset];
    expect(across.hits).toMatchObject([{ offset: first, length: last + 'needle'.length - first }]);
  });

  test('may be missed in a file too large to hold, which the result then names', async () => {
    const opened = await drop({ 'huge.txt': new Uint8Array(64 * MiB + 1).fill(0x20) });
    expect((await search(opened, { kind: 'regex', text: 'from.*to' })).searchedInPieces).toEqual(['huge.txt']);
    expect((await search(opened, { kind: 'regex', text: 'from|to' })).searchedInPieces).toEqual([]);
  });
});

describe('many hits', () => {
  const files = Object.fromEntries([0, 1, 2, 3].map((n) => [`${n}.txt`, 'hit '.repeat(3000).padEnd(400 * KiB)]));
  const pattern = { kind: 'text', text: 'hit' } as const;

  test('arrive in order, though batches run side by side', async () => {
    const { hits, isCapped } = await search(await openArc(files), pattern, { maxHits: 12_000 });
    const all = Object.keys(files).flatMap((path) => Array.from({ length: 3000 }, (_, n) => `${path} ${n * 4}`));
    expect(hits.map(({ path, offset }) => `${path} ${offset}`)).toEqual(all);
    expect(isCapped).toBe(false);
  });

  test('stop at the caps, and say so', async () => {
    const capped = await search(await openArc(files), pattern, { maxHits: 3500 });
    expect([capped.hits.length, capped.isCapped]).toEqual([3500, true]);
    const cut = await search(await openArc(files), pattern, { maxHitsPerFile: 2 });
    expect(cut.pieces.flat().map(({ hits, isCut }) => [hits.length, isCut])).toEqual(Array(4).fill([2, true]));
  });

  test('can be cancelled', async () => {
    const abort = new AbortController();
    const job = { signal: abort.signal, progress: (done) => done > 0 && abort.abort() };
    await expect(search(await openArc(files), pattern, {}, job)).rejects.toThrow(/abort|cancel/i);
  });
});

test('an unreadable entry is reported, and the rest is searched', async () => {
  const broken = noise(300);
  const archive = await archiveOf('arc-grim-dawn', { 'broken.bin': broken, 'fine.txt': 'a sword' });
  archive[Buffer.from(archive).indexOf(broken) + 5] ^= 1;
  const { hits, findings } = await search(await drop({ 'a.arc': archive }), { kind: 'text', text: 'sword' });
  expect(hits).toMatchObject([{ path: 'fine.txt' }]);
  expect(findings).toMatchObject([{ path: 'broken.bin', severity: 'error' }]);
});

describe('records', async () => {
  const fields = [int('level', 7, 125), float('speed', 0.1, 12.5), text('bitmap', 'items\\Level12.tex')];
  const opened = await drop({ 'a.arz': await writeArz([{ path: 'records/a.dbr', fields }]) });
  const found = async (kind, typed) =>
    (await search(opened, { kind, text: typed })).hits.map(
      ({ field, part, element, before, match, after }) => `${field} ${part} ${element} ${before}[${match}]${after}`,
    );

  test('are searched by key and by decoded value', async () => {
    expect(await found('text', 'LEVEL')).toEqual([
      'level key undefined [level] = 7; 125',
      'bitmap value undefined items\\[Level]12.tex',
    ]);
    expect(await found('text', '12')).toEqual([
      'level value 1 [12]5',
      'speed value 1 [12].5',
      'bitmap value undefined items\\Level[12].tex',
    ]);
    expect(await found('regex', '^0\\.1$')).toEqual(['speed value 0 [0.1]']);
    expect(await found('mention', 'items/level12.tex')).toEqual(['bitmap value undefined [items\\Level12.tex]']);
  });

  test('have their items numbered from 1 for people', async () => {
    const { hits } = await search(opened, { kind: 'regex', text: '^(7|125)$' });
    expect(hits.map((hit) => placeOf(hit as unknown as Hit))).toEqual(['level[1]', 'level[2]']);
  });

  test.skipIf(!CORPUS)('of a real database agree with an independent reader', async () => {
    const name = 'arz/gd_mastergrim_late.arz';
    const expected = expectedRecords(name).flatMap(({ path, fields }) =>
      fields.flatMap(({ key, values }) =>
        [key, ...values].filter((it) => /burn/i.test(`${it}`)).map(() => `${path} ${key}`),
      ),
    );
    const { hits } = await search(await drop({ 'a.arz': corpusBytes(name) }), { kind: 'text', text: 'burn' });
    expect(expected.length).toBeGreaterThan(10);
    expect(hits.map(({ path, field }) => `${path} ${field}`).sort()).toEqual(expected.sort());
  });
});

test('the palette offers the likeliest places first', async () => {
  const paths = ['b/broadsword.txt', 'sword/b.txt', 'z/sword.txt', 'z/swordfish.txt', 'z/x01.txt'];
  const { catalog } = await openArc(Object.fromEntries(paths.map((path) => [path, path])));
  catalog.labels = new Map([[catalog.files[4], 'Sword of Embers']]);
  const offered = async (typed) => (await findPlaces(catalog, typed, 10)).map(({ path }) => path);
  expect(await offered('sword')).toEqual([
    'sword/',
    'z/sword.txt',
    'z/swordfish.txt',
    'z/x01.txt',
    'b/broadsword.txt',
    'sword/b.txt',
  ]);
  expect(await offered('embers Z\\')).toEqual(['z/x01.txt']);
});

test('of folders with the same name, the palette offers the shallowest first', async () => {
  const { catalog } = await openArc({ 'a/b/maps/x': '', 'a/maps/x': '' });
  expect((await findPlaces(catalog, 'maps', 2)).map(({ path }) => path)).toEqual(['a/maps/', 'a/b/maps/']);
});
