import { mkdtempSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { App } from '../../e2e/support/app';
import { FirefoxApp, firefoxProgram } from '../../e2e/support/firefox';
import { FIRST_LOAD_BUDGET_KB, firstScripts, kilobytesOf } from '../../e2e/support/first-load';
import { type Bench, FIRST_ROWS, type Suite } from '../harness';
import { WORK_FOLDER } from '../inputs/cache';
import { grfOf, grfPath, hugeGrf } from '../inputs/grf';
import { memoryOfFamily } from '../memory';

/** Long enough for the filter's index to be built, or for garbage to be collected. */
const SETTLE_MS = 3000;
const KEY_PRESSES = 15;
const FIREFOX_TIMEOUT_MS = 300_000;
const WATCH_TASKS = `window.longest = 0;
  new PerformanceObserver((list) => { for (const { duration } of list.getEntries()) longest = Math.max(longest, duration); })
    .observe({ type: 'longtask' });`;

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];

async function firstLoad(bench: Bench): Promise<void> {
  await bench.withApp(async ({ page }) => {
    const scripts = await firstScripts(page);
    bench.report({
      job: 'Gzipped script until the page shows',
      ours: await kilobytesOf(page, [scripts[0]]),
      unit: 'KB',
    });
    bench.report({
      job: 'The same with the worker, which starts at once',
      ours: await kilobytesOf(page, scripts),
      unit: 'KB',
      target: { budget: FIRST_LOAD_BUDGET_KB },
    });
  });
}

async function manyNames(bench: Bench): Promise<void> {
  const [usual, tenfold] = [await grfOf(65_000, 1), await grfOf(650_000, 1)];
  const open = (path: string): Promise<number> =>
    bench.withApp((app) => bench.time(app, () => app.drop([path]), FIRST_ROWS));
  const times = await bench.medians(async () => ({ usual: await open(usual), tenfold: await open(tenfold) }));
  const against = { name: 'ten times our time for 65,000', time: times.usual * 10 };
  bench.report({ job: 'Drop to first rows: 650,000 entries', ours: times.tenfold, against, target: { ratio: 1 } });

  await bench.withApp(async (app) => {
    await bench.time(app, () => app.drop([tenfold]), FIRST_ROWS);
    await pause(SETTLE_MS);
    const keystrokes = [];
    for (const key of 'item_1234') {
      keystrokes.push(
        await bench.time(app, () => app.filter.press(key), { selector: '[role=tree][aria-busy=false]:not(.outdated)' }),
      );
    }
    bench.report({
      job: 'Filter keystroke over 650,000 names, median',
      ours: median(keystrokes),
      target: { budget: 50 },
    });
    bench.report({ job: 'The slowest of those', ours: Math.max(...keystrokes), target: { budget: 50 } });

    await app.page.evaluate(WATCH_TASKS);
    await app.filter.fill('i');
    await app.tree.hover();
    for (let turn = 0; turn < 60; turn++) await app.page.mouse.wheel(0, turn % 10 === 0 ? 200_000 : 600);
    bench.report({
      job: 'Longest task while scrolling them (0: none over 50 ms)',
      ours: await app.page.evaluate('longest'),
      target: { budget: 50 },
    });
  });
}

async function memoryWhileOpen(bench: Bench): Promise<void> {
  const path = await grfOf(400_000, 1);
  await bench.withProfile(async (app, memory) => {
    const before = await memory();
    const growth = async (): Promise<number> => (await pause(SETTLE_MS).then(memory)) - before;
    await bench.time(app, () => app.drop([path]), FIRST_ROWS);
    await app.select(grfPath(1));
    const job = 'Memory growth: 400,000 entries, filtered';
    bench.report({ job, ours: await growth(), unit: 'MB', target: { budget: 300 } });
    await app.button(/^Close /).click();
    bench.report({ job: 'Of that, still held 3 s after closing', ours: await growth(), unit: 'MB' });
  });
}

async function arrowThroughFiles(bench: Bench, app: App, job: string): Promise<void> {
  const times = [];
  for (let step = 0; step < KEY_PRESSES; step++) {
    const next = await app.rows.nth(step + 1).getAttribute('aria-label');
    const shown = { selector: 'main:has(.hex-bytes [data-offset]) h2', text: next?.split('/').at(-1) };
    times.push(await bench.time(app, () => app.page.keyboard.press('ArrowDown'), shown));
  }
  bench.report({ job: `${job}, median`, ours: median(times), target: { budget: 50 } });
  bench.report({ job: `${job}, slowest of ${KEY_PRESSES}`, ours: Math.max(...times), target: { budget: 50 } });
}

async function duringExport(bench: Bench): Promise<void> {
  const path = await hugeGrf();
  await bench.withProfile(async (app, memory) => {
    await app.page.evaluate(`window.showSaveFilePicker = undefined; ${WATCH_TASKS}`);
    await bench.time(app, () => app.drop([path]), FIRST_ROWS);
    await app.filter.fill('모자_123');
    await app.rows.first().click();
    await app.tab('Hex').click();
    await app.tree.focus();
    await pause(SETTLE_MS);
    await arrowThroughFiles(bench, app, 'Key press to a small entry');
    await app.rows.first().click();

    const before = await memory();
    await app.page.evaluate('longest = 0');
    const started = performance.now();
    let isDone = false;
    const downloading = app.page.waitForEvent('download').finally(() => (isDone = true));
    await app.button('Export all').click();
    await app.tree.focus();
    await arrowThroughFiles(bench, app, 'The same from the start of an export');
    let peak = before;
    for (const isRunning = (): boolean => !isDone; isRunning(); await pause(250)) peak = Math.max(peak, await memory());
    await (await downloading).cancel();
    bench.report({ job: 'Export all without a save picker: 250,000 entries, 5 GB', ours: performance.now() - started });
    bench.report({ job: 'Its peak memory growth', ours: peak - before, unit: 'MB', target: { budget: 500 } });
    bench.report({
      job: 'Its longest task (0: none over 50 ms)',
      ours: await app.page.evaluate('longest'),
      target: { budget: 50 },
    });
  });
}

async function exportInFirefox(bench: Bench): Promise<void> {
  if (!firefoxProgram) return;
  const path = await hugeGrf();
  const downloads = mkdtempSync(join(WORK_FOLDER, 'downloads-'));
  const app = await FirefoxApp.launch(downloads);
  try {
    const memory = (): number => memoryOfFamily(app.browser.process()?.pid ?? Number.NaN);
    await app.page.goto(bench.urls.app);
    await app.open(path);
    await pause(SETTLE_MS);
    const before = memory();
    let peak = before;
    const started = performance.now();
    await app.click('button', 'Export all');
    const watch = setInterval(() => (peak = Math.max(peak, memory())), 250);
    await app.downloaded(`${parse(path).name}.zip`, FIREFOX_TIMEOUT_MS).finally(() => clearInterval(watch));
    bench.report({ job: 'That export in Firefox', ours: performance.now() - started });
    bench.report({ job: 'Its peak memory growth there', ours: peak - before, unit: 'MB', target: { budget: 500 } });
  } finally {
    await app.browser.close();
    rmSync(downloads, { recursive: true });
  }
}

const suite: Suite = async (bench) => {
  for (const measure of [firstLoad, manyNames, memoryWhileOpen, duringExport, exportInFirefox]) await measure(bench);
};

export default suite;
