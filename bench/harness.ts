import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { App } from '../e2e/support/app';
import { launchOptions } from '../e2e/support/chromium';
import { serveBuild } from '../e2e/support/serve';
import { WORK_FOLDER } from './inputs/cache';
import { memoryOf } from './memory';
import { buildPeers } from './peers/build';
import type { PeerJob } from './peers/worker';

export interface Row {
  job: string;
  ours: number;
  /** Of `ours` and a budget; milliseconds if not given. */
  unit?: 'MB' | 'KB';
  /** It is published as a baseline unless `peers/names.ts` knows the name. Both sides must have had the same start. */
  against?: { name: string; time: number };
  /** How many times as fast as `against` it should be, or how many milliseconds it may take. */
  target?: { ratio: number } | { budget: number };
}

export type Suite = (bench: Bench) => Promise<void>;

/** What the page must show for a job to count as done: an element, with this text in it if given. */
export interface Sign {
  selector: string;
  text?: string;
}

export const FIRST_ROWS: Sign = { selector: '[role=treeitem]' };

/** Also how long a suite waits for a control that is no longer there. */
const JOB_TIMEOUT_MS = 120_000;
/** A person takes longer to get from an empty page to a drop. */
const FINDING_A_FILE_MS = 1000;
/** The service worker would be filling its cache during the first job. */
const PAGE_OPTIONS = { viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' } as const;

export class Bench {
  readonly rows: Row[] = [];

  private constructor(
    readonly browser: Browser,
    readonly urls: { app: string; peers: string },
    private readonly runs: number,
    readonly close: () => Promise<void>,
  ) {}

  static async start(runs: number): Promise<Bench> {
    const [app, peers] = [await serveBuild(), await serveBuild(await buildPeers())];
    const browser = await chromium.launch(launchOptions());
    return new Bench(browser, { app: app.url, peers: peers.url }, runs, async () => {
      await browser.close();
      app.close();
      peers.close();
    });
  }

  report(row: Row): void {
    this.rows.push(row);
    const against = row.against ? `; ${row.against.name}: ${Math.round(row.against.time)} ms` : '';
    console.error(`${row.job}: ${Math.round(row.ours)} ${row.unit ?? 'ms'}${against}`);
  }

  /** The median of each figure over the runs. A round measures all sides, so they share the machine's moods. */
  async medians<Name extends string>(round: () => Promise<Record<Name, number>>): Promise<Record<Name, number>> {
    const rounds: Record<Name, number>[] = [];
    for (let run = 0; run < this.runs; run++) rounds.push(await round());
    const median = (name: Name): number => rounds.map((times) => times[name]).sort((a, b) => a - b)[this.runs >> 1];
    return Object.fromEntries((Object.keys(rounds[0]) as Name[]).map((name) => [name, median(name)])) as Record<
      Name,
      number
    >;
  }

  /** Runs `work` on a freshly loaded page whose save picker throws away what it is given. A cold one has not been idle. */
  withApp<T>(work: (app: App) => Promise<T>, { isCold = false } = {}): Promise<T> {
    return this.withPage(this.urls.app, isCold, async (page) => {
      await page.evaluate(
        'window.showSaveFilePicker = async () => ({ createWritable: async () => new WritableStream().getWriter() })',
      );
      return work(new App(page, WORK_FOLDER));
    });
  }

  /** The same in a browser of its own with a profile on disk, whose storage and memory behave as a user's do. */
  async withProfile<T>(work: (app: App, memory: () => Promise<number>) => Promise<T>): Promise<T> {
    const profile = mkdtempSync(join(WORK_FOLDER, 'profile-'));
    const context = await chromium.launchPersistentContext(profile, {
      ...launchOptions(),
      ...PAGE_OPTIONS,
      args: [...(launchOptions().args ?? []), '--unlimited-storage'],
    });
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(JOB_TIMEOUT_MS);
      await page.goto(this.urls.app, { waitUntil: 'networkidle' });
      return await work(new App(page, WORK_FOLDER), () => memoryOf(context));
    } finally {
      await context.close();
      rmSync(profile, { recursive: true });
    }
  }

  /** Milliseconds from the last input event that `act` causes to the end of the frame that shows `sign`. */
  async time({ page }: App, act: () => Promise<unknown>, sign: Sign): Promise<number> {
    // As text, since the TypeScript runner would add helpers to a function that the page does not have.
    await page.evaluate(`void (window.stopwatch = (${STOPWATCH})(${JSON.stringify(sign)}))`);
    await act();
    return page.evaluate('window.stopwatch');
  }

  /** Milliseconds that a peer takes for a file on disk, in a fresh worker whose script is loaded. */
  peer(job: PeerJob, path: string): Promise<number> {
    return this.withPage(this.urls.peers, false, async (page) => {
      await page.locator('input').setInputFiles(path);
      return page.evaluate(`runPeer(${JSON.stringify(job)})`);
    });
  }

  private async withPage<T>(url: string, isCold: boolean, work: (page: Page) => Promise<T>): Promise<T> {
    const page = await this.browser.newPage(PAGE_OPTIONS);
    try {
      page.setDefaultTimeout(JOB_TIMEOUT_MS);
      await page.goto(url, { waitUntil: isCold ? 'load' : 'networkidle' });
      if (!isCold) await page.waitForTimeout(FINDING_A_FILE_MS);
      return await work(page);
    } finally {
      await page.close();
    }
  }
}

const STOPWATCH = `({ selector, text = '' }) => new Promise((resolve, reject) => {
  let start;
  const listening = new AbortController();
  for (const type of ['change', 'input', 'drop', 'click', 'keydown']) {
    addEventListener(type, () => { start = performance.now(); }, { capture: true, signal: listening.signal });
  }
  const observer = new MutationObserver(() => {
    const alert = document.querySelector('[role=alert]');
    if (alert) reject(new Error(alert.textContent));
    const isShown = [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text));
    if (start === undefined || !isShown) return;
    observer.disconnect();
    listening.abort();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  setTimeout(() => reject(new Error('The page never showed ' + selector + ' ' + text)), ${JOB_TIMEOUT_MS});
})`;
