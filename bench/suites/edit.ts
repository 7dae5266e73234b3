import type { App } from '../../e2e/support/app';
import { saveItems } from '../../samples/write';
import { utf8 } from '../../src/bytes/arrays';
import { packedRow, thorOf } from '../../src/testing/grf';
import { type Bench, FIRST_ROWS, type Suite } from '../harness';
import { bigArz, recordPath } from '../inputs/arz';
import { cachedInput } from '../inputs/cache';
import { grfOf, grfPath } from '../inputs/grf';

const RECORD_COUNT = 100_000;
const PATCH_COUNT = 300;
const EDITS = 5;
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
  for (let level = 1000; level <= 1000 + EDITS; level++) {
    await app.view.locator('.fields > *', { hasText: 'levelRequirement' }).getByText(/^\d+$/).dblclick();
    await app.page.keyboard.type(`${level}`);
    times.push(
      await bench.time(app, () => app.page.keyboard.press('Enter'), { selector: '.fields', text: `${level}` }),
    );
  }
  return { first: times[0], field: median(times.slice(1)) };
}

async function timeReplacing(bench: Bench, app: App, paths: string[]): Promise<number> {
  await bench.time(app, () => app.drop(paths), FIRST_ROWS);
  await app.select(grfPath(1));
  await app.filter.fill('');
  const times: number[] = [];
  for (let size = 1; size <= EDITS; size++) {
    const [chooser] = await Promise.all([
      app.page.waitForEvent('filechooser'),
      app.choose('More for this file', 'Replace with a file…'),
    ]);
    const file = { name: 'new.dat', mimeType: 'text/plain', buffer: Buffer.alloc(700 + size) };
    times.push(
      await bench.time(app, () => chooser.setFiles(file), { selector: 'main header', text: `${700 + size} B` }),
    );
  }
  return median(times);
}

const suite: Suite = async (bench) => {
  const database = [await bigArz({ count: RECORD_COUNT }), await texts()];
  const client = [
    await grfOf(250_000, 1),
    ...(await Promise.all(Array.from({ length: PATCH_COUNT }, (_, index) => patch(index)))),
  ];
  const times = await bench.medians(async () => ({
    ...(await bench.withApp((app) => timeFields(bench, app, database))),
    file: await bench.withApp((app) => timeReplacing(bench, app, client)),
  }));
  bench.report({ job: 'Edit a field among 100,000 named records: the first time', ours: times.first, ...TARGET });
  bench.report({ job: 'The same, later', ours: times.field, ...TARGET });
  bench.report({ job: 'Replace a file among 250,000 under 300 patches', ours: times.file, ...TARGET });
};

export default suite;
