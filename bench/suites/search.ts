import type { App } from '../../e2e/support/app';
import { type Bench, FIRST_ROWS, type Sign, type Suite } from '../harness';
import { mediumGrf } from '../inputs/grf';

/** A search may cost this many times what decoding does. */
const MAX_COST = 1.3;

/** None is in the inputs, so no cap ends a search early; but their text has these words, which keeps the scanner busy. */
const PATTERNS = { Text: 'potion of speed', Expression: '(sword|shield)_\\d+', 'Hex bytes': '47 52 ?? 46 0? 00 FF' };
type Kind = keyof typeof PATTERNS;

const headWith = (text: string): Sign => ({ selector: '.view-head', text });

/** Each job has a page of its own, so each pays for starting the workers. */
function timeOn(bench: Bench, path: string, job: (app: App) => Promise<number>): Promise<number> {
  return bench.withApp(async (app) => {
    await bench.time(app, () => app.drop([path]), FIRST_ROWS);
    return job(app);
  });
}

const timeDecoding = (bench: Bench, path: string): Promise<number> =>
  timeOn(bench, path, (app) => bench.time(app, () => app.button('Verify').click(), headWith('checked')));

const timeSearch = (bench: Bench, path: string, kind: Kind): Promise<number> =>
  timeOn(bench, path, async (app) => {
    await app.button('Search').click();
    await app.page.getByRole('combobox', { name: /^as/ }).selectOption(kind);
    await app.page.getByRole('searchbox', { name: 'Search contents' }).fill(PATTERNS[kind]);
    return bench.time(app, () => app.button('Find').click(), headWith('searched'));
  });

async function compare(bench: Bench, path: string, input: string, kinds: Kind[]): Promise<void> {
  const times = await bench.medians(async () => {
    const round: Record<string, number> = { decoding: await timeDecoding(bench, path) };
    for (const kind of kinds) round[kind] = await timeSearch(bench, path, kind);
    return round;
  });
  const goal = { against: { name: 'our Verify', time: times.decoding }, target: { ratio: 1 / MAX_COST } };
  for (const kind of kinds) bench.report({ job: `Search ${input}: ${kind.toLowerCase()}`, ours: times[kind], ...goal });
}

const suite: Suite = async (bench) => {
  await compare(bench, await mediumGrf(), 'a GRF of 20,000 entries', ['Text', 'Expression', 'Hex bytes']);
};

export default suite;
