import type { App } from '../../e2e/support/app';
import { type Bench, FIRST_ROWS, type Row, type Sign, type Suite } from '../harness';
import { bigArz, RECORD_COUNT } from '../inputs/arz';

const OF_A_CLASS = 'Class:WeaponMelee_Sword AND levelRequirement:<50';
/** Nothing in the directory answers this, so every record has to be unpacked. */
export const OF_ALL = 'levelRequirement:<50 AND itemClassification:Legendary';
const SECOND_QUERY = 'offensiveColdMin:>100 OR itemClassification:Legendary';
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

export async function timeFirst(bench: Bench, app: App, path: string, query: string): Promise<number> {
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.page.evaluate(typeAtOnce(query));
  return bench.time(app, () => app.button('Query').click(), resultOf(query));
}

/** 200 words a minute. */
const KEYSTROKE_MS = 60;

/** The tool is opened right after the drop, and each query is typed without a pause. A time runs from Enter. */
async function timeQueries(bench: Bench, app: App, path: string): Promise<Record<'first' | 'second' | 'sort', number>> {
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.button('Query').click();
  const box = app.page.getByRole('combobox', { name: 'Query' });
  const timeTyped = async (query: string): Promise<number> => {
    await box.clear();
    await box.pressSequentially(query, { delay: KEYSTROKE_MS });
    return bench.time(app, () => box.press('Enter'), resultOf(query));
  };
  const [first, second] = [await timeTyped(OF_ALL), await timeTyped(SECOND_QUERY)];
  const sort = await bench.time(app, () => app.button('offensiveColdMin').click(), showing('[aria-sort]'));
  return { first, second, sort };
}

const suite: Suite = async (bench) => {
  const [path, tenfold] = [await bigArz(), await bigArz({ count: 10 * RECORD_COUNT })];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeQueries(bench, app, path))),
    atOnce: await bench.withApp((app) => timeFirst(bench, app, path, OF_ALL)),
    ofClass: await bench.withApp((app) => timeFirst(bench, app, path, OF_A_CLASS)),
    baseline: await bench.peer('lz4js and a Map per record', path),
  }));
  const large = await bench.medians(async () => ({
    atOnce: await bench.withApp((app) => timeFirst(bench, app, tenfold, OF_ALL)),
    ...(await bench.withApp((app) => timeQueries(bench, app, tenfold))),
  }));
  const goal = { against: { name: 'lz4js and a Map per record', time: times.baseline }, target: { ratio: 5 } };
  const linear = (time: number): Pick<Row, 'target'> => ({ target: { budget: 10 * time } });
  bench.report({ job: 'First query over 9 million fields, typed', ours: times.first, ...goal });
  bench.report({ job: 'The same, entered the instant the archive is open', ours: times.atOnce, ...goal });
  bench.report({ job: 'Entered so, and naming one class of seven', ours: times.ofClass, ...goal });
  bench.report({ job: 'Second query', ours: times.second, target: { budget: INSTANT_MS } });
  bench.report({ job: 'Sorting its result', ours: times.sort, target: { budget: INSTANT_MS } });
  bench.report({ job: 'Ten times the records: first query, at once', ours: large.atOnce, ...linear(times.atOnce) });
  bench.report({ job: 'Ten times the records: second query', ours: large.second, ...linear(times.second) });
};

export default suite;
