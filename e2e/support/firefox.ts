import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type Browser, type ElementHandle, launch, type Page } from 'puppeteer-core';
import { findProgram } from './programs';

const SAVE_TO_CHOSEN_FOLDER = 2;

export const firefoxProgram = findProgram('firefox-esr', 'firefox');

/** The page in a stock Firefox, which Playwright cannot drive. */
export class FirefoxApp {
  /** What the page threw or logged as an error. */
  readonly faults: string[] = [];

  private constructor(
    readonly browser: Browser,
    readonly page: Page,
    private readonly downloads: string,
  ) {
    page.on('pageerror', (error) => this.faults.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
    page.setDefaultTimeout(15_000);
  }

  static async launch(downloads: string) {
    mkdirSync(downloads, { recursive: true });
    const browser = await launch({
      browser: 'firefox',
      executablePath: firefoxProgram,
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: {
        'browser.download.folderList': SAVE_TO_CHOSEN_FOLDER,
        'browser.download.dir': downloads,
        'browser.download.alwaysOpenPanel': false,
      },
    });
    return new FirefoxApp(browser, await browser.newPage(), downloads);
  }

  /** Loads the page, without the downloads and kept edits of what was done before. */
  async startAfresh(url: string) {
    await this.page.goto(url);
    await this.page.evaluate(() => void indexedDB.deleteDatabase('rummage-edits'));
    for (const name of readdirSync(this.downloads)) rmSync(join(this.downloads, name), { force: true });
  }

  /** The first visible element that matches `selector` and has `name` as its label or in its text. */
  async find(selector: string, name = '') {
    const found = await this.page.waitForFunction(
      (selector, name) =>
        [...document.querySelectorAll(selector)].find(
          (element) =>
            element.checkVisibility() &&
            (element.ariaLabel === name || (element.shadowRoot ?? element).textContent?.includes(name)),
        ),
      { polling: 30 },
      selector,
      name,
    );
    return found as ElementHandle<HTMLElement>;
  }

  async click(selector: string, name = '') {
    await (await this.find(selector, name)).click();
  }

  /** Replaces a field's text. */
  async fill(selector: string, text: string) {
    const field = (await this.find(selector)) as ElementHandle<HTMLInputElement>;
    await field.evaluate((input) => input.select());
    await field.type(text);
  }

  async open(...paths: string[]) {
    const input = await this.find('input[type=file]', 'Open files');
    await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
    await this.find('[role=treeitem]');
  }

  /** Selects a file by its whole path. */
  async select(path: string) {
    await this.fill('[aria-label="Filter files"]', path);
    await this.click('[role=treeitem]', path);
    await this.find('main h2', path.split('/').at(-1));
  }

  /** The path of a download, once it is whole. Until then Firefox keeps an empty file under its name. */
  async downloaded(name: string, timeout = 15_000) {
    const path = join(this.downloads, name);
    await expect.poll(() => statSync(path, { throwIfNoEntry: false })?.size ?? 0, { timeout }).toBeGreaterThan(0);
    return path;
  }
}
