import type { App } from '../../e2e/support/app';
import { saveItems } from '../../samples/write';
import { utf8 } from '../../src/bytes/arrays';
import type { Field } from '../../src/model/records';
import { type Bench, FIRST_ROWS, type Sign, type Suite } from '../harness';
import { bigArz, RECORD_COUNT, recordPath } from '../inputs/arz';
import { cachedInput } from '../inputs/cache';

/** What still feels instant. */
const INSTANT_MS = 200;
const LARGEST_RECORD = 1700;

const USERS: Sign = { selector: '[aria-label="Used by"] [role=gridcell]' };

const texts = (): Promise<string> =>
  cachedInput('Text_EN.arc', async (target) => {
    const lines = Array.from({ length: RECORD_COUNT }, (_, index) => `tagItem${index}={^o}Relic number ${index}\n`);
    await saveItems(target, 'arc-grim-dawn', [{ path: 'tags.txt', bytes: utf8(lines.join('')) }]);
  });

/** Two records as long as the longest real one, with no zeros to hide. */
const longRecords = (): Promise<string> =>
  cachedInput('long-records.arz', async (target) => {
    const recordNamed = (name: string): { path: string; fields: Field[] } => ({
      path: `records/${name}.dbr`,
      fields: Array.from({ length: LARGEST_RECORD }, (_, index): Field => {
        const key = `${name}${index + 1}`;
        if (index % 10 === 0) return { key, type: 'string', values: [recordPath(index)] };
        return { key, type: 'float', values: Array(index % 50 === 1 ? 26 : 1).fill(index / 4) };
      }),
    });
    await saveItems(target, 'arz-grim-dawn', ['first', 'second'].map(recordNamed));
  });

async function timeUsers(bench: Bench, app: App, path: string): Promise<Record<'first' | 'next' | 'all', number>> {
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.select(recordPath(1));
  const first = await bench.time(app, () => app.tab('Used by').click(), USERS);
  const deepRow = { selector: '[aria-label="Used by"] [aria-expanded=true]' };
  const all = await bench.time(app, () => app.page.getByLabel('Expand all').click(), deepRow);
  await app.filter.fill(recordPath(2));
  const closedRow = { selector: `[aria-label="Used by"]:not(:has([aria-expanded=true])) [role=gridcell]` };
  const next = await bench.time(app, () => app.row(recordPath(2)).click(), closedRow);
  return { first, next, all };
}

async function timeNames(bench: Bench, app: App, paths: string[]): Promise<number> {
  await bench.time(app, () => app.drop(paths), FIRST_ROWS);
  const named = { selector: '[role=treeitem]', text: 'Relic number 1' };
  return bench.time(app, () => app.filter.fill(recordPath(1)), named);
}

async function timeLongRecord(bench: Bench, app: App, path: string): Promise<number> {
  await app.drop([path]);
  await app.select('records/first.dbr');
  await app.filter.fill('records/second.dbr');
  const lastRow = { selector: '.fields > :last-child', text: `second${LARGEST_RECORD}` };
  return bench.time(app, () => app.row('records/second.dbr').click(), lastRow);
}

const suite: Suite = async (bench) => {
  const [path, textPath, longPath] = [await bigArz(), await texts(), await longRecords()];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeUsers(bench, app, path))),
    names: await bench.withApp((app) => timeNames(bench, app, [path, textPath])),
    long: await bench.withApp((app) => timeLongRecord(bench, app, longPath)),
  }));
  const instant = { target: { budget: INSTANT_MS } };
  bench.report({ job: 'First "Used by" on 35,000 records', ours: times.first });
  bench.report({ job: '"Used by" for the next record', ours: times.next, ...instant });
  bench.report({ job: 'Expanding it through the whole database', ours: times.all });
  bench.report({ job: 'With a text archive: from the first rows to in-game names', ours: times.names });
  bench.report({ job: 'Click to the last of 1,700 fields', ours: times.long, ...instant });
};

export default suite;
