import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { baseName, withoutExtension } from '../../model/paths';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { expectedRecords, int, text, writeArz } from '../../testing/records';
import { drop } from '../../testing/workspace';
import { danglingLinks } from './dangling';
import { type LinkGraph, linkGraphOf } from './graph';
import { chainTo, Usage, type UsageNode } from './usage';

const pathOf = (name: string) => `records/${name}.dbr`;
/** Each record links to those whose names are listed for it. */
const database = (links: Record<string, string[]>) =>
  writeArz(
    Object.entries(links).map(([name, to]) => ({ path: pathOf(name), fields: [text('to', ...to.map(pathOf))] })),
  );

async function graphOf(files: Parameters<typeof drop>[0]) {
  const { stack, workspace } = await drop(files);
  return linkGraphOf(stack, workspace, UNWATCHED);
}

const describeUse = (graph: LinkGraph, use: number) => `${graph.catalog.path(graph.userOf(use))} ${graph.keyOf(use)}`;
const usesAt = (graph: LinkGraph, path: string) =>
  graph.usesOf(graph.targetAt(path) ?? NaN).map((use) => describeUse(graph, use));
const usageAt = (graph: LinkGraph, path: string) => new Usage(graph, graph.targetAt(path) ?? NaN);

const sketch = (graph: LinkGraph, nodes: UsageNode[]) =>
  nodes
    .map(
      ({ file, depth, isCycle }) =>
        `${depth}${withoutExtension(baseName(graph.catalog.path(file)))}${isCycle ? '!' : ''}`,
    )
    .join(' ');

it('lists each field once, however the path is spelled, and takes no number for a string', async () => {
  const fields = [
    text('a', 'Records\\X.dbr', 'records/y.dbr', 'records/x.dbr'),
    int('n', 0, 1, 2, 3),
    text('b', 'records/x.dbr'),
  ];
  const graph = await graphOf({ 'a.arz': await writeArz([{ path: pathOf('x'), fields }]) });
  expect(usesAt(graph, 'RECORDS/x.dbr')).toEqual(['records/x.dbr a', 'records/x.dbr b']);
  expect(usesAt(graph, 'records/y.dbr')).toEqual(['records/x.dbr a']);
  expect(graph.targetAt('records/z.dbr')).toBeUndefined();
});

it('goes by the winning records, and lists dangling links by layer', async () => {
  const graph = await graphOf({
    'database.arz': await database({ item: [], table: ['item', 'gone'], chest: ['item', 'lost'] }),
    'mod.arz': await database({ boss: ['item', 'typo'], table: [] }),
  });
  expect(usesAt(graph, pathOf('item'))).toEqual(['records/chest.dbr to', 'records/boss.dbr to']);
  expect(danglingLinks(graph).paths).toEqual([pathOf('lost'), pathOf('typo')]);
  expect(danglingLinks(graph, graph.catalog.layers[1].id).paths).toEqual([pathOf('typo')]);
  expect(danglingLinks(graph, undefined, 'S\\LO').paths).toEqual([pathOf('lost')]);
});

describe('the tree of users', () => {
  const open = async () =>
    graphOf({ 'a.arz': await database({ x: ['d'], b: ['x'], a: ['x', 'c'], c: ['a', 'b'], d: ['c'] }) });

  it('opens each record once, and stops at cycles', async () => {
    const graph = await open();
    const usage = usageAt(graph, pathOf('x'));
    expect(sketch(graph, usage.tree(false, []))).toBe('1a 1b');
    expect(sketch(graph, usage.tree(true, []))).toBe('1a 2c 1b 2c 3a 3d 4x!');
    expect(
      sketch(
        graph,
        usage.list(() => true),
      ),
    ).toBe('1a 1b 2c 3d');
  });

  it('opens and closes a record at one place only', async () => {
    const graph = await open();
    const usage = usageAt(graph, pathOf('x'));
    const [a, c, b] = usage.tree(true, []).map(chainTo);
    expect(sketch(graph, usage.tree(false, [a, c]))).toBe('1a 2c 3a! 3d 1b');
    expect(sketch(graph, usage.tree(true, [b]))).toBe('1a 2c 1b');
  });

  it('follows a chain through 20,000 records, after a cancelled scan and beside another', async () => {
    const links = Array.from({ length: 20_000 }, (_, step) => [`${step + 1}`, [`${step}`]]);
    const { stack, workspace } = await drop({ 'a.arz': await database(Object.fromEntries(links)) });
    const abort = new AbortController();
    const progress = (done: number) => void (done > 0 && abort.abort());
    await expect(linkGraphOf(stack, workspace, { signal: abort.signal, progress })).rejects.toThrow(/abort/);
    const [graph] = await Promise.all([1, 2].map(() => linkGraphOf(stack, workspace, UNWATCHED)));
    expect(usesAt(graph, pathOf('19999'))).toEqual(['records/20000.dbr to']);
    const rows = usageAt(graph, pathOf('0')).tree(true, []);
    expect([rows.length, rows.at(-1)?.depth]).toEqual([20_000, 20_000]);
  });
});

describe.skipIf(!CORPUS).each(['gd_league_s03', 'gd_mastergrim_late', 'gd_shatteredlite'])('%s', (name) => {
  it('has the users and dangling links that a naive search finds', async () => {
    const records = expectedRecords(`arz/${name}.arz`);
    const users = new Map<string, Set<string>>();
    for (const { path, fields } of records) {
      for (const { key, values } of fields) {
        for (const value of values) {
          if (typeof value !== 'string' || !/^records\/|\.(dbr|tex|msh|anm|tpl|wav|pfx)$/.test(value)) continue;
          users.set(value, (users.get(value) ?? new Set()).add(`${path} ${key}`));
        }
      }
    }
    const graph = await graphOf({ 'a.arz': corpusBytes(`arz/${name}.arz`) });
    const paths = new Set(records.map(({ path }) => path));
    for (const path of new Set([...paths, ...users.keys()]))
      expect(usesAt(graph, path), path).toEqual([...(users.get(path) ?? [])]);

    const dangling = danglingLinks(graph);
    const expected = [...users].filter(([path]) => /^records\/|\.dbr$/.test(path) && !paths.has(path));
    expect(dangling.uses.map((use, row) => `${dangling.paths[row]} ${describeUse(graph, use)}`).sort()).toEqual(
      expected.flatMap(([path, uses]) => [...uses].map((use) => `${path} ${use}`)).sort(),
    );

    for (const path of paths) {
      const reached = new Set<string>();
      const visit = (target: string) => {
        for (const use of users.get(target) ?? []) {
          const user = use.slice(0, use.lastIndexOf('.dbr ') + '.dbr'.length);
          if (!reached.has(user) && reached.add(user)) visit(user);
        }
      };
      visit(path);
      const shown = usageAt(graph, path)
        .tree(true, [])
        .map(({ file }) => graph.catalog.path(file));
      expect(new Set(shown), path).toEqual(reached);
    }
  });
});
