import { describe, expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import type { Field } from '../../model/records';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { bool, expectedRecords, float, int, text, writeArz } from '../../testing/records';
import { archiveOf, drop, newWorkspace } from '../../testing/workspace';
import { itemsOf } from '../bulk/batch';
import { BLOB_HOST } from '../host';
import { type Pool } from '../pool';
import { clientOf, invokeLocally } from '../service';
import { Catalog } from '../stack/catalog';
import { TASKS } from '../tasks';
import { type Comparison, mapBoth } from './change';
import { compare } from './compare';
import { labelChanges } from './records';
import { type ReportFormat, writeReport } from './report';

type Archives = Parameters<typeof drop>[0];
type Version = Archives | Uint8Array<ArrayBuffer>;

/** A pool that counts the entries which it decodes. */
function countingPool() {
  const invoke = invokeLocally(TASKS, BLOB_HOST);
  const pool: Pool & { decoded: number } = {
    size: 1,
    decoded: 0,
    tasks: clientOf((request, options) => {
      if (request.method === 'digestValues') pool.decoded += itemsOf(request.input.batch).length;
      return invoke(request, options);
    }),
  };
  return pool;
}

const listed = ({ changes }: Comparison) =>
  changes.map(({ kind, path, movedFrom }) => [kind, movedFrom, path].filter(Boolean).join(' '));

async function diff(before: Version, after: Version) {
  const workspace = newWorkspace();
  const open = async (version: Version, name: string) =>
    (await drop(version instanceof Uint8Array ? { [name]: version } : version, workspace, true)).stack;
  const stacks = { before: await open(before, 'old'), after: await open(after, 'new') };
  const pool = countingPool();
  const comparison = await compare(
    mapBoth(stacks, ({ catalog }) => catalog),
    pool,
    UNWATCHED,
  );
  await labelChanges(comparison, stacks, pool, UNWATCHED);
  const report = async (format: ReportFormat) => {
    let whole = '';
    for await (const piece of writeReport(comparison, format, workspace, UNWATCHED)) whole += piece;
    return whole;
  };
  return {
    ...comparison,
    list: listed(comparison),
    decoded: pool.decoded,
    report,
    json: async () => JSON.parse(await report('json')),
  };
}

const grf = (files: Archives) => archiveOf('grf-200', files);
const arc = (files: Archives) => archiveOf('arc-grim-dawn', files);
const database = (records: Record<string, Field[]>, game?: string, time?: number) =>
  writeArz(
    Object.entries(records).map(([path, fields]) => ({ path, fields, time })),
    game,
  );

test('added and removed records are exported with their values', async () => {
  const { json, report } = await diff(
    await database({ 'gone.dbr': [int('level', 3), int('cost', 0)] }),
    await database({ 'come.dbr': [text('Class', 'Sword')] }),
  );
  expect((await json()).map(({ fields }) => fields)).toEqual([
    [{ key: 'Class', type: 'string', old: null, new: ['Sword'] }],
    [
      { key: 'cost', type: 'int', old: [0], new: null },
      { key: 'level', type: 'int', old: [3], new: null },
    ],
  ]);
  expect(await report('csv')).toContain('gone.dbr,removed,,,level,,3,');
  expect(await report('markdown')).toContain('- gone.dbr\n  - level: removed 3\n');
});

describe('files', () => {
  test('are added, removed, changed and moved', async () => {
    const result = await diff(
      await grf({
        'same.txt': 'same',
        'edit.txt': 'old',
        'gone.txt': 'gone',
        'a/x.txt': 'twin',
        'a/y.txt': 'twin',
        'name.txt': 'renamed',
        'nil.txt': '',
      }),
      await grf({
        'SAME.txt': 'same',
        'edit.txt': 'new',
        'come.txt': 'come',
        'b/y.txt': 'twin',
        'b/x.txt': 'twin',
        'other.txt': 'renamed',
        'void.txt': '',
      }),
    );
    expect(result.list).toEqual([
      'moved a/x.txt b/x.txt',
      'moved a/y.txt b/y.txt',
      'added come.txt',
      'changed edit.txt',
      'removed gone.txt',
      'removed nil.txt',
      'moved name.txt other.txt',
      'added void.txt',
    ]);
    expect(result.unchanged).toBe(1);
    expect((await result.json()).slice(0, 2)).toEqual([
      { path: 'a/x.txt', change: 'removed', movedTo: 'b/x.txt' },
      { path: 'b/x.txt', change: 'added', movedFrom: 'a/x.txt' },
    ]);
  });

  test('are the same in another container, or under another mount', async () => {
    const files = { 'data/a.txt': 'text '.repeat(500), 'data/b.bin': new Uint8Array(300_000).fill(7) };
    expect(await diff(await grf(files), await arc(files))).toMatchObject({ list: [], unchanged: 2, decoded: 4 });
    expect(
      (await diff({ 'resources/One.arc': await arc(files) }, { 'resources/Two.arc': await arc(files) })).list,
    ).toEqual([]);
  });

  test('are not decoded where their stored bytes are equal, wherever those lie', async () => {
    const kept = { 'a.txt': 'alpha '.repeat(50), 'b.txt': 'beta '.repeat(50) };
    const result = await diff(
      await grf({ ...kept, 'c.txt': 'one' }),
      await grf({ 'first.txt': 'shifts the rest', ...kept, 'c.txt': 'two' }),
    );
    expect(result).toMatchObject({ list: ['changed c.txt', 'added first.txt'], decoded: 2 });
  });

  test('of an MPQ are decoded, as their sectors may lie anywhere, and its own lists do not count', async () => {
    const result = await diff(
      await archiveOf('mpq-v1', { 'a.txt': 'a', 'b.txt': 'b' }),
      await archiveOf('mpq-v1', { 'b.txt': 'b', 'a.txt': 'a', 'c.txt': 'more' }),
    );
    expect(result).toMatchObject({ list: ['added c.txt'], unchanged: 2, decoded: 4 });
  });

  test('of one name may change places', async () => {
    const result = await diff({ 'a.txt': 'one', 'A.txt': 'two' }, { 'A.txt': 'one', 'a.txt': 'two' });
    expect(result).toMatchObject({ list: [], unchanged: 2 });
    const swapped = await diff({ 'a.txt': 'one', 'A.txt': 'two' }, { 'a.txt': 'two', 'A.txt': 'six' });
    expect(swapped).toMatchObject({ list: ['changed A.txt'], unchanged: 1 });
  });

  test('that cannot be read are unchanged only if stored alike', async () => {
    const sound = await grf({ 'a.txt': 'alpha '.repeat(50), 'b.txt': 'beta' });
    const damage = (value: number) => sound.slice().fill(value, 50, 56);
    const result = await diff(sound, damage(0xff));
    expect(result).toMatchObject({ list: ['unreadable a.txt'], unchanged: 1 });
    expect((await result.json())[0]).toMatchObject({
      change: 'unreadable',
      error: expect.stringContaining('in the new version (new)'),
    });
    expect((await diff(damage(0xfe), damage(0xff))).list).toEqual(['unreadable a.txt']);
    expect((await diff(damage(0xff), damage(0xff))).list).toEqual([]);
  });

  test('under a layer are compared only where it covers them', async () => {
    const { stack } = await drop({
      'base.arc': await arc({ 'a.txt': 'a', 'b.txt': 'b', 'c.txt': 'c' }),
      'mod.arc': await arc({ 'a.txt': 'a', 'b.txt': 'B', 'd.txt': 'long' }),
    });
    const pool = countingPool();
    const result = await compare(
      { before: new Catalog(stack.layers.slice(0, 1)), after: stack.catalog },
      pool,
      UNWATCHED,
    );
    expect([listed(result), result.unchanged]).toEqual([['changed b.txt', 'added d.txt'], 2]);
    expect(pool.decoded).toBeLessThanOrEqual(4);
  });
});

describe('records', () => {
  const [one, two] = [
    [text('name', 'One'), int('level', 3), float('damage', 0.1, 2)],
    [text('name', 'Two'), bool('rare', 1)],
  ];

  test('are the same under another packing, numbering, field order and time', async () => {
    const before = await database({ 'a.dbr': one, 'b.dbr': two }, 'grim-dawn', 1e12);
    const after = await database({ 'b.dbr': two.toReversed(), 'a.dbr': one.toReversed() }, 'titan-quest', 2e12);
    expect(await diff(before, after)).toMatchObject({ list: [], unchanged: 2 });
  });

  test('differ when only a string of the table does', async () => {
    const [before, after] = [
      await database({ 'a.dbr': [text('name', 'One')] }),
      await database({ 'a.dbr': [text('name', 'Two')] }),
    ];
    expect(before.subarray(24, 37)).toEqual(after.subarray(24, 37));
    expect(await (await diff(before, after)).json()).toEqual([
      { path: 'a.dbr', change: 'changed', fields: [{ key: 'name', type: 'string', old: ['One'], new: ['Two'] }] },
    ]);
  });

  test.each([
    ['swap values between fields', [int('a', 1), int('b', 2)], [int('a', 2), int('b', 1)]],
    ['swap elements', [int('a', 1, 2)], [int('a', 2, 1)]],
    ['flip two signs', [float('a', 1, 2), float('b', 3)], [float('a', -1, -2), float('b', 3)]],
    ['change a type', [int('a', 1)], [bool('a', 1)]],
    ['gain a zero', [int('a', 1)], [int('a', 1, 0)]],
    ['split a string', [text('a', 'x;y')], [text('a', 'x', 'y')]],
  ])('differ when they %s', async (_, before, after) => {
    const result = await diff(await database({ 'a.dbr': before }), await database({ 'a.dbr': after }));
    expect(await result.report('text')).toMatch(/^changed a\.dbr\n {4}a/);
  });

  test('are recognised after a move, whatever their numbering', async () => {
    expect(
      (await diff(await database({ 'a.dbr': one }), await database({ 'b.dbr': two, 'c/d.dbr': one }, 'titan-quest')))
        .list,
    ).toEqual(['added b.dbr', 'moved a.dbr c/d.dbr']);
  });

  test('are reported per element and by name, and their text stays text', async () => {
    const texts = await arc({ 'tags.txt': 'tagAxe={^r}Axe of *Stars*\n' });
    const version = async (...fields: Field[]) => ({
      'database.arz': await database({ 'records/axe_1.dbr': [text('itemNameTag', 'tagAxe'), ...fields] }),
      'Text_EN.arc': texts,
    });
    const result = await diff(
      await version(float('damage', 0.1, 2, 3), int('old', -1)),
      await version(float('damage', 0.1, 2.5, 3, 4), text('note', '=1+1 <b>')),
    );
    expect((await result.report('markdown')).split('\n').slice(2)).toEqual([
      '1 changed, 1 unchanged.',
      '',
      '## Changed',
      '',
      '- Axe of \\*Stars\\* (records/axe_1.dbr)',
      '  - damage: #2 2 → 2.5; #4 added 4',
      '  - note: added =1+1 \\<b\\>',
      '  - old: removed -1',
      '',
    ]);
    expect((await result.report('csv')).split('\r\n')).toEqual([
      'path,change,name,row,field,element,old,new,movedFrom,movedTo,variant,error',
      'records/axe_1.dbr,changed,Axe of *Stars*,,damage,2,2,2.5,,,,',
      'records/axe_1.dbr,changed,Axe of *Stars*,,damage,4,,4,,,,',
      `records/axe_1.dbr,changed,Axe of *Stars*,,note,,,"'=1+1 <b>",,,,`,
      'records/axe_1.dbr,changed,Axe of *Stars*,,old,,-1,,,,,',
      '',
    ]);
  });
});

test('a report has the cells of tables, the lines of texts and the sizes of the rest', async () => {
  const result = await diff(
    await grf({
      'a.csv': 'id,name\n1,Apple\n2,Pear\n',
      'b.lua': 'x = 1\ny = 2\n',
      'c.bin': new Uint8Array(9),
      'd.bmp': utf8('BM\0\0'),
    }),
    await grf({
      'a.csv': 'id,name\n1,Apple\n2,Plum\n',
      'b.lua': 'x = 1\ny = 3\n',
      'c.bin': new Uint8Array(12),
      'd.bmp': utf8('BM\0\u0001'),
    }),
  );
  expect((await result.report('text')).split('\n')).toEqual([
    'changed a.csv',
    '    2, name: Pear → Plum',
    'changed b.lua',
    '    line 2: removed y = 2',
    '    line 2: added y = 3',
    'changed c.bin',
    '    size: 9 → 12',
    'changed d.bmp',
    '',
  ]);
});

describe.skipIf(!CORPUS)('real archives', () => {
  test('two builds of a mod differ as a naive comparison of their records says', async () => {
    const names = ['arz/gd_mastergrim_early.arz', 'arz/gd_mastergrim_late.arz'];
    const [before, after] = names.map(
      (name) =>
        new Map(
          expectedRecords(name).map(({ path, fields }) => [path, new Map(fields.map((field) => [field.key, field]))]),
        ),
    );
    const exact = (type?: string, values?: unknown[] | null) =>
      values ? [type, type === 'float' ? values.map((value) => Math.fround(value as number)) : values] : null;
    type Row = {
      path: string;
      change: string;
      movedFrom?: string;
      movedTo?: string;
      fields?: { key: string; type: string; oldType?: string; old: []; new: [] }[];
    };
    const rows: Row[] = await (await diff(corpusBytes(names[0]), corpusBytes(names[1]))).json();
    const moved = new Set(rows.flatMap(({ path, movedFrom, movedTo }) => (movedFrom || movedTo ? path : [])));
    const expected: Record<string, unknown> = {};
    for (const path of new Set([...before.keys(), ...after.keys()])) {
      const [old, now] = [before.get(path) ?? new Map(), after.get(path) ?? new Map()];
      const fields = [...new Set([...old.keys(), ...now.keys()])]
        .sort()
        .map((key) => [key, ...[old.get(key), now.get(key)].map((field) => exact(field?.type, field?.values))])
        .filter(([, first, second]) => JSON.stringify(first) !== JSON.stringify(second));
      const change = !before.has(path) ? 'added' : after.has(path) ? 'changed' : 'removed';
      if (change !== 'changed' || fields.length > 0) expected[path] = [change, moved.has(path) ? undefined : fields];
    }

    const found = rows.map(({ path, change, fields }) => [
      path,
      [
        change,
        fields?.map((field) => [
          field.key,
          exact(field.oldType ?? field.type, field.old),
          exact(field.type, field.new),
        ]),
      ],
    ]);
    expect(Object.fromEntries(found)).toEqual(expected);
    expect(new Set(rows.map(({ change }) => change))).toEqual(new Set(['added', 'removed', 'changed']));
  });

  test('a GRF of another version and cipher shows no change', async () => {
    const result = await diff(corpusBytes('grf/v102-small.grf'), corpusBytes('grf/v200-small.grf'));
    expect(result.list).toEqual([]);
    expect(result.unchanged).toBeGreaterThan(0);
  });
});
