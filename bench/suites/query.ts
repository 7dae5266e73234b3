import type { App } from '../../e2e/support/app';
import { type Bench, FIRST_ROWS, type Sign, type Suite } from '../harness';
import { bigArz, RECORD_COUNT } from '../inputs/arz';

const FIRST_QUERY = 'Class:WeaponMelee_Sword AND levelRequirement:<50';
const SECOND_QUERY = 'offensiveColdMin:>100 OR itemClassification:Legendary';
/** What still feels instant. */
const INSTANT_MS = 200;

/** The finished result has this column, and its cells have arrived. */
const showing = (header: string): Sign => ({
  selector: `.data-grid[aria-busy=false]:has([role=columnheader]${header})`,
});

/** Types faster than anybody can, so that the tool has had no time to unpack records while the query is written. */
const TYPE_AT_ONCE = `new MutationObserver((_, observer) => {
  const box = document.querySelector('.query-box input');
  if (!box) return;
  observer.disconnect();
  document.execCommand('insertText', false, ${JSON.stringify(FIRST_QUERY)});
  box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
}).observe(document.body, { subtree: true, childList: true })`;

async function timeQueries(bench: Bench, app: App, path: string): Promise<Record<'first' | 'second' | 'sort', number>> {
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.page.evaluate(TYPE_AT_ONCE);
  const first = await bench.time(
    app,
    () => app.button('Query').click(),
    showing('[aria-colindex="3"][aria-label=Class]'),
  );
  const box = app.page.getByRole('combobox', { name: 'Query' });
  await box.fill(SECOND_QUERY);
  await box.press('Escape');
  const second = await bench.time(
    app,
    () => box.press('Enter'),
    showing('[aria-colindex="3"][aria-label=offensiveColdMin]'),
  );
  const sort = await bench.time(app, () => app.button('offensiveColdMin').click(), showing('[aria-sort]'));
  return { first, second, sort };
}

const suite: Suite = async (bench) => {
  const [path, tenfold] = [await bigArz(), await bigArz({ count: 10 * RECORD_COUNT })];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeQueries(bench, app, path))),
    baseline: await bench.peer('lz4js and a Map per record', path),
  }));
  const large = await bench.medians(() => bench.withApp((app) => timeQueries(bench, app, tenfold)));
  bench.report({
    job: 'First query: 35,000 records, 9 million fields',
    ours: times.first,
    against: { name: 'lz4js and a Map per record', time: times.baseline },
    target: { ratio: 4 },
  });
  bench.report({ job: 'Second query', ours: times.second, target: { budget: INSTANT_MS } });
  bench.report({ job: 'Sorting its result', ours: times.sort, target: { budget: INSTANT_MS } });
  bench.report({ job: 'First query: ten times the records', ours: large.first, target: { budget: 10 * times.first } });
  bench.report({ job: 'Second query there', ours: large.second, target: { budget: 10 * times.second } });
};

export default suite;
