import type { App } from '../../e2e/support/app';
import { type Bench, FIRST_ROWS, type Row, type Sign, type Suite } from '../harness';
import { bigArz, RECORD_COUNT } from '../inputs/arz';

/** Nothing in the directory answers this, so every record has to be unpacked. */
const OF_ALL = 'levelRequirement:<50 AND itemClassification:Legendary';
const SECOND_QUERY = 'offensiveColdMin:>100 OR itemClassification:Legendary';
const BASELINE = 'lz4js and a Map per record';
/** What still feels instant. */
const INSTANT_MS = 200;

/** The finished result has this column, and its cells have arrived. */
const showing = (header: string): Sign => ({
  selector: `.data-grid[aria-busy=false]:has([role=columnheader]${header})`,
});

/** Types faster than anybody can, so that the tool has had no time to unpack records while the query is written. */
const typeAtOnce = (query: string): string => `new MutationObserver((_, observer) => {
  const box = document.querySelector('.query-box input');
  if (!box) return;
  observer.disconnect();
  document.execCommand('insertText', false, ${JSON.stringify(query)});
  box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
}).observe(document.body, { subtree: true, childList: true })`;

const resultOf = (query: string): Sign => showing(`[aria-colindex="3"][aria-label=${query.split(':')[0]}]`);

/** The open, and a query for which no record has been unpacked ahead. */
export async function timeFirst(bench: Bench, app: App, path: string): Promise<Record<'open' | 'first', number>> {
  const open = await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.page.evaluate(typeAtOnce(OF_ALL));
  return { open, first: await bench.time(app, () => app.button('Query').click(), resultOf(OF_ALL)) };
}

async function timeQueries(bench: Bench, app: App, path: string): Promise<Record<'first' | 'second' | 'sort', number>> {
  const { open, first } = await timeFirst(bench, app, path);
  const box = app.page.getByRole('combobox', { name: 'Query' });
  await box.fill(SECOND_QUERY);
  const second = await bench.time(app, () => box.press('Enter'), resultOf(SECOND_QUERY));
  const sort = await bench.time(app, () => app.button('offensiveColdMin').click(), showing('[aria-sort]'));
  return { first: open + first, second, sort };
}

const suite: Suite = async (bench) => {
  const [path, tenfold] = [await bigArz(), await bigArz({ count: 10 * RECORD_COUNT })];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeQueries(bench, app, path))),
    baseline: await bench.peer(BASELINE, path),
  }));
  const large = await bench.medians(() => bench.withApp((app) => timeQueries(bench, app, tenfold)));
  const against = { name: BASELINE, time: times.baseline };
  const linear = (time: number): Pick<Row, 'target'> => ({ target: { budget: 10 * time } });
  bench.report({ job: 'Open and first query over 9 million fields', ours: times.first, against });
  bench.report({ job: 'Second query', ours: times.second, target: { budget: INSTANT_MS } });
  bench.report({ job: 'Sorting its result', ours: times.sort, target: { budget: INSTANT_MS } });
  bench.report({ job: 'Ten times the records: open and first query', ours: large.first, ...linear(times.first) });
  bench.report({ job: 'Ten times the records: second query', ours: large.second, ...linear(times.second) });
};

export default suite;
