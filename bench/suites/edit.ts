import type { App } from '../../e2e/support/app';
import { saveItems } from '../../samples/write';
import { utf8 } from '../../src/bytes/arrays';
import { packedRow, thorOf } from '../../src/testing/grf';
import { type Bench, FIRST_ROWS, type Suite } from '../harness';
import { bigArz, recordPath } from '../inputs/arz';
import { cachedInput } from '../inputs/cache';
import { grfOf, grfPath } from '../inputs/grf';

const RECORD_COUNT = 100_000;
const ENTRY_COUNT = 250_000;
const PATCH_COUNT = 300;
const EDITS = 5;
/** No other value of the record has these digits. */
const FIRST_LEVEL = 7_654_320;
const TARGET = { target: { budget: 100 } };

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];

const texts = (): Promise<string> =>
  cachedInput('many-names.arc', async (target) => {
    const lines = Array.from({ length: RECORD_COUNT }, (_, index) => `tagItem${index}=Relic number ${index}\n`);
    await saveItems(target, 'arc-grim-dawn', [{ path: 'tags.txt', bytes: utf8(lines.join('')) }]);
  });

const patch = (index: number): Promise<string> =>
  cachedInput(`patch-${index}.thor`, (target) =>
    target.append(thorOf([packedRow(`data\\patched${index}.txt`, utf8('x'))])),
  );

async function timeFields(bench: Bench, app: App, paths: string[]): Promise<Record<'first' | 'field', number>> {
  await bench.time(app, () => app.drop(paths), FIRST_ROWS);
  await app.select(recordPath(1));
  await app.tree.getByText('Relic number 1').waitFor();
  await app.filter.fill('');
  const times: number[] = [];
  for (let level = FIRST_LEVEL; level <= FIRST_LEVEL + EDITS; level++) {
    await app.view.locator('.fields > *', { hasText: 'levelRequirement' }).getByText(/^\d+$/).dblclick();
    await app.page.keyboard.type(`${level}`);
    times.push(
      await bench.time(app, () => app.page.keyboard.press('Enter'), {
        selector: '.fields:not(:has(textarea, .applying))',
        text: `${level}`,
      }),
    );
  }
  return { first: times[0], field: median(times.slice(1)) };
}

async function timeDeleting(bench: Bench, app: App, paths: string[]): Promise<number> {
  await bench.time(app, () => app.drop(paths), FIRST_ROWS);
  const times: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await app.select(grfPath(edit));
    const counted = { selector: '[role=status]', text: `${ENTRY_COUNT + PATCH_COUNT - edit} files` };
    times.push(await bench.time(app, () => app.page.keyboard.press('Delete'), counted));
  }
  return median(times);
}

const suite: Suite = async (bench) => {
  const database = [await bigArz({ count: RECORD_COUNT }), await texts()];
  const client = [
    await grfOf(ENTRY_COUNT, 1),
    ...(await Promise.all(Array.from({ length: PATCH_COUNT }, (_, index) => patch(index)))),
  ];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeFields(bench, app, database))),
    file: await bench.withApp((app) => timeDeleting(bench, app, client)),
  }));
  bench.report({ job: 'Edit a field among 100,000 named records: the first time', ours: times.first, ...TARGET });
  bench.report({ job: 'The same, later', ours: times.field, ...TARGET });
  bench.report({ job: 'Delete a file among 250,000 under 300 patches', ours: times.file, ...TARGET });
};

export default suite;
