import { describe, expect, test } from 'vitest';
import { utf8 } from '../../../../bytes/arrays';
import { decodeAs, rowsOfTable, type Surroundings } from '../../../../testing/assets';
import { CORPUS, sha256 } from '../../../../testing/corpus';
import { compileLua, luaSamples } from '../../../../testing/lua';
import { evaluate } from './load';
import { A_FUNCTION, Environment, type LuaValue, Unknown } from './values';

const asBytes = (source: string) => new Uint8Array(Buffer.from(source, 'latin1'));
const FORMS = { source: asBytes, '5.1': compileLua, '5.0': (source: string) => compileLua(source, '5.0') };

describe.each(Object.entries(FORMS))('a table of Lua as %s', (_, make) => {
  const decode = (source: string, given?: Surroundings) =>
    decodeAs('table', make(source), { path: 'lua files/datainfo/a.lub', codePage: 'euc-kr', ...given });
  const rowsOf = async (source: string, given?: Surroundings) => rowsOfTable((await decode(source, given)).shape);

  test('has a row for each key and a column for each field', async () => {
    const source = `small = {1}
      local base = 500
      t = { [base + 1] = { "RED", name = "a" .. 1, lines = { "x", "y" }, needs = { { 1, 2 }, { on = true } } },
            [7] = 1, [7] = { name = "last", Name = -2.5, sizes = { 1, 2 } }, gone = 1 }
      t.gone = nil`;
    expect(await rowsOf(source)).toEqual([
      ['key', 'value', 'name', 'lines', 'needs', 'Name_', 'sizes'],
      [501, 'RED', 'a1', ['x', 'y'], '{{1, 2}, {on = true}}', null, null],
      [7, null, 'last', null, null, -2.5, [1, 2]],
    ]);
    expect(await rowsOf(source, { settings: { table: 'small' } })).toEqual([
      ['key', 'value'],
      [1, 1],
    ]);
  });

  test('takes ids from the file that defines them, and keeps the names of others', async () => {
    const source = 't = { [jobtbl.JT_PORING] = "Poring", [jobtbl.JT_NEW] = "New" }';
    const siblings = { 'lua files/datainfo/NpcIdentity.lub': make('jobtbl = { JT_PORING = 1002 }') };
    expect((await rowsOf(source, { siblings })).map(([key]) => key)).toEqual(['key', 1002, 'jobtbl.JT_NEW']);
    expect((await rowsOf(source))[1]).toEqual(['jobtbl.JT_PORING', 'Poring']);
    expect((await decode(source)).warnings).toEqual([expect.stringContaining('npcidentity.lub was not found')]);
  });

  test('reads names of files as Korean, whatever the text is in', async () => {
    const source = 't = { { title = "Po\xe7\xe3o", identifiedResourceName = "\xc7\xde" } }';
    expect((await rowsOf(source, { settings: { encoding: 'windows-1252' } }))[1]).toEqual([1, 'Poção', '햇']);
  });

  test('runs no code, and says where that may matter', async () => {
    const { shape, warnings } = await decode('t = { os.exit(1) } t[2] = t while true do end');
    expect(rowsOfTable(shape).slice(1)).toEqual([
      [1, 'os.exit(1)'],
      [2, '{os.exit(1), {...}}'],
    ]);
    expect(warnings).toEqual([expect.stringContaining('not run')]);
    expect((await rowsOf('function f() end x = 1')).slice(1)).toEqual([
      ['f', 'function'],
      ['x', 1],
    ]);
  });

  test('refuses what would grow without bounds', async () => {
    await expect(decode(`s = "ab" ${'s = s .. s '.repeat(60)}`)).rejects.toMatchObject({ kind: 'too-large' });
    const doubling = `t = { "${'a'.repeat(9000)}" } ${'t = { t, t } '.repeat(60)}`;
    await expect(decode(doubling)).rejects.toMatchObject({ kind: 'too-large' });
  });
});

test('source may have a byte-order mark and any line ends, and a slip names its line', async () => {
  const decode = (source: string) => decodeAs('table', source, { path: 'a.lua' });
  expect(rowsOfTable((await decode('\ufefft = {\r\n[[é\r\nb]] }\r\n')).shape)[1]).toEqual([1, 'é\nb']);
  await expect(decode('t = {\n1\n2 }')).rejects.toThrow(/does not parse: line 3: '}' expected/);
});

test("Warcraft III's Lua 5.3 is read too", async () => {
  const { shape } = await decodeAs('table', 'function f() goto done ::done:: end t = { 7 }', { path: 'war3map.lua' });
  expect(rowsOfTable(shape)[1]).toEqual([1, 7]);
});

/** The form in which the corpus states the globals. What is unknown here is nil to Lua. */
function dump(path: string, value: LuaValue, lines: string[]) {
  const hexOf = (scalar: LuaValue) => {
    if (typeof scalar === 'string') return `s${Buffer.from(scalar, 'latin1').toString('hex')}`;
    if (typeof scalar === 'number') return `n${Buffer.from(Float64Array.of(scalar).buffer).reverse().toString('hex')}`;
    return scalar === A_FUNCTION ? 'function' : `${scalar}`;
  };
  if (!(value instanceof Map)) return void lines.push(`${path.slice(1)}=${hexOf(value)}\n`);
  const known = [...value].filter(
    ([, inner]) => inner === A_FUNCTION || !(inner instanceof Unknown || inner === undefined),
  );
  if (known.length === 0 && path) lines.push(`${path.slice(1)}={}\n`);
  for (const [key, inner] of known) dump(`${path}/${hexOf(key)}`, inner, lines);
}

test.skipIf(!CORPUS)("the corpus's files have the globals that the real Lua gives", async () => {
  const { samples, read } = await luaSamples();
  const known = samples.filter(({ hash }) => hash !== '-');
  expect(known).toHaveLength(143);
  const wrong: string[] = [];
  for (const { path, loadFirst, hash } of known) {
    const environment = new Environment();
    for (const file of [...loadFirst, path]) await evaluate(await read(file), environment);
    const lines: string[] = [];
    dump('', new Map([...environment.assigned].map((name) => [name, environment.globals.get(name)])), lines);
    if (sha256(utf8(lines.sort().join(''))) !== hash) wrong.push(path);
  }
  expect(wrong).toEqual([]);
});
