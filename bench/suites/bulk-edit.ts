import type { App } from '../../e2e/support/app';
import { type Bench, FIRST_ROWS, type Sign, type Suite } from '../harness';
import { bigArz, recordPath } from '../inputs/arz';

const RECORD_COUNT = 32_000;
const SAMPLING_MS = 250;
const EDITED: Sign = { selector: '.badge', text: '32,000 edited' };

/** The page asks before a reload for as long as an edit is not stored. */
const UNTIL_STORED = `new Promise(function poll(resolve) {
  if (dispatchEvent(new Event('beforeunload', { cancelable: true }))) resolve();
  else setTimeout(poll, 10, resolve);
})`;

async function timeUntilStored(bench: Bench, app: App, act: () => Promise<unknown>, sign: Sign): Promise<number> {
  const shown = await bench.time(app, act, sign);
  const start = performance.now();
  await app.page.evaluate(UNTIL_STORED);
  return shown + performance.now() - start;
}

async function timeOneEdit(bench: Bench, app: App): Promise<number> {
  await app.select(recordPath(1));
  await app.filter.fill('');
  await app.view.locator('.fields > *', { hasText: 'levelRequirement' }).getByText(/^\d+$/).dblclick();
  await app.page.keyboard.type('7654320');
  return bench.time(app, () => app.page.keyboard.press('Enter'), {
    selector: '.fields:not(:has(textarea))',
    text: '7654320',
  });
}

async function timeAll(
  bench: Bench,
  app: App,
  path: string,
): Promise<Record<'edit' | 'undo' | 'restore' | 'next', number>> {
  const { page } = app;
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  await app.button('Query').click();
  await app.choose('Edit rows', 'Change a field in every row…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: /^Field/ }).selectOption('levelRequirement');
  await dialog.getByRole('combobox', { name: /^Change/ }).selectOption('Add');
  await dialog.getByRole('textbox', { name: 'Value' }).fill('1');
  await dialog.getByText('32,000 fields in 32,000 records').waitFor();
  const edit = await timeUntilStored(bench, app, () => app.button('Apply').click(), EDITED);
  const undo = await timeUntilStored(bench, app, () => page.keyboard.press('Control+z'), {
    selector: 'button[aria-label^=Redo]:enabled',
  });
  await timeUntilStored(bench, app, () => page.keyboard.press('Control+y'), EDITED);
  const next = await timeOneEdit(bench, app);
  await page.evaluate(UNTIL_STORED);

  await page.reload();
  await bench.time(app, () => app.drop([path]), FIRST_ROWS);
  const restore = await timeUntilStored(bench, app, () => app.button('Restore').click(), EDITED);
  return { edit, undo, restore, next };
}

const suite: Suite = async (bench) => {
  const path = await bigArz({ count: RECORD_COUNT });
  const times = await bench.medians(() =>
    bench.withProfile(async (app, memory) => {
      const idle = await memory();
      let peak = idle;
      const sampling = setInterval(
        () =>
          void memory().then(
            (now) => (peak = Math.max(peak, now)),
            () => {},
          ),
        SAMPLING_MS,
      );
      const measured = await timeAll(bench, app, path).finally(() => clearInterval(sampling));
      return { ...measured, memory: peak - idle };
    }),
  );
  const target = { budget: 3000 };
  bench.report({ job: 'Change a field in 32,000 records, until it is stored', ours: times.edit, target });
  bench.report({ job: 'Undo that, until it is stored', ours: times.undo, target });
  bench.report({ job: 'One edit after it', ours: times.next, target: { budget: 100 } });
  bench.report({ job: 'Restore those edits after a reload', ours: times.restore, target });
  bench.report({
    job: 'Peak memory of all that, above the empty page',
    ours: times.memory,
    unit: 'MB',
    target: { budget: 700 },
  });
};

export default suite;
