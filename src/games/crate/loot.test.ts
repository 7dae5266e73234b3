import { expect, it } from 'vitest';
import { open } from '../../index';
import { decodeAs } from '../../testing/assets';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { int, text, writeArz } from '../../testing/records';
import { weightsOf } from './loot';

it('leaves weights without a name out of the total, and takes no skill list for a table', () => {
  const fields = [
    text('lootName1', 'a.dbr'),
    int('lootWeight1', 10),
    int('lootWeight2', 80),
    text('lootName3', 'b.dbr'),
    text('nameChampion1', 'c.dbr'),
    int('weightChampion1', 5),
    text('skillName1', 'd.dbr'),
  ];
  expect(Object.fromEntries(weightsOf(fields))).toEqual({
    lootName1: { key: 'lootWeight1', weight: 10, total: 10 },
    lootName3: { key: 'lootWeight3', weight: 0, total: 10 },
    nameChampion1: { key: 'weightChampion1', weight: 5, total: 5 },
  });
});

it('warns of the entries behind a gap in a table by level', async () => {
  const table = (name: string, ...numbers: number[]) => ({
    path: `records/${name}.dbr`,
    fields: [
      text('Class', 'LootItemTable_DynWeight'),
      ...numbers.flatMap((number) => [text(`lootName${number}`, 'records/whole.dbr'), int(`lootWeight${number}`, 1)]),
    ],
  });
  await using stack = await open(new File([await writeArz([table('whole', 1, 2), table('gap', 1, 3)])], 'mod.arz'));
  expect((await stack.check()).findings).toMatchObject([
    { rule: 'loot-gap', places: [{ path: 'records/gap.dbr', field: 'lootName2' }] },
  ]);
});

it.skipIf(!CORPUS)('gives the weights and totals of real tables, chests and monsters', async () => {
  const [, ...rows] = new TextDecoder().decode(corpusBytes('arz/loot/weights.tsv')).trim().split(/\r?\n/);
  const found = [];
  for (const path of new Set(rows.map((row) => row.split('\t')[0]))) {
    const { fields } = (await decodeAs('record', corpusBytes(`arz/loot/${path}`), { path })).shape;
    for (const [name, { key, weight, total }] of weightsOf(fields))
      found.push([path, name, key, weight, total].join('\t'));
  }
  expect(found.sort()).toEqual(rows.map((row) => row.slice(0, row.lastIndexOf('\t'))).sort());
});
