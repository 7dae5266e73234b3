import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { text, writeArz } from '../../testing/records';
import { drop } from '../../testing/workspace';
import { encodeShape } from '../convert/conversions';
import { select } from '../grid/sources';
import { distributionOf } from './distribution';
import { formatRows } from './output';

async function selected(database, query: string) {
  const { workspace, stack } = await drop({ 'a.arz': database });
  return select(workspace, { stack: stack.id, scope: { folder: '' } }, query, UNWATCHED);
}

const withCosts = (...costs: string[]) =>
  writeArz(costs.map((cost, index) => ({ path: `${index}.dbr`, fields: [text('cost', cost)] })));
const COSTS = ['1000', '0.5', '-20', '0.25', 'level*2', '500.0'];

test.each([
  ['cost:>500', 1],
  ['cost:>=500', 2],
  ['cost:<1', 3],
  ['cost:500', 1],
])('%s compares numbers that are stored as text', async (query, count) => {
  expect((await selected(await withCosts(...COSTS), query)).count).toBe(count);
});

test('numbers that are stored as text are sorted and summarised by value', async () => {
  const selection = await selected(await withCosts(...COSTS), '');
  const rows = await selection.rows({ column: 'cost', descending: false });
  expect(selection.sheet.read(rows, ['cost']).flat()).toEqual(['-20', '0.25', '0.5', '500.0', '1000', 'level*2']);
  expect(distributionOf(selection.sheet, rows, 'cost').numbers).toMatchObject({ min: -20, median: 0.5, max: 1000 });
});

test.skipIf(!CORPUS)("a real mod's costs are found", async () => {
  expect((await selected(corpusBytes('arz/gd_league_s03.arz'), 'artifactCreationCost:>500')).count).toBe(21);
});

test('only formulas are guarded, and they are counted', async () => {
  const selection = await selected(await withCosts('-', '-5', '=1', '-a'), '');
  const pieces = [...formatRows(selection.sheet, await selection.rows(), ['cost'], 'csv', false)];
  expect(pieces).toEqual([{ text: `-\r\n-5\r\n"'=1"\r\n"'-a"\r\n`, rowsDone: 4, guarded: 2 }]);
  const { warnings } = await encodeShape('record', { fields: [text('a', '-'), text('b', '=1')] }, 'csv');
  expect(warnings).toEqual([expect.stringContaining('before 1 cell ')]);
});
