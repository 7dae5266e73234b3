import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { readZip } from '../../src/testing/zip';
import { serveBuild } from './serve';

/** The page, by the roles and names that scripts may rely on. */
export class App {
  constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {}

  get tree() {
    return this.page.getByRole('tree', { name: 'Files', exact: true });
  }

  get rows() {
    return this.tree.getByRole('treeitem');
  }

  get filter() {
    return this.page.getByRole('searchbox', { name: 'Filter files' });
  }

  get status() {
    return this.page.getByRole('status');
  }

  get alert() {
    return this.page.getByRole('alert');
  }

  get view() {
    return this.page.getByRole('main');
  }

  row(name: string) {
    return this.tree.getByRole('treeitem', { name, exact: true });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name, exact: true });
  }

  /** Puts files on disk, and gives their paths. */
  write(files: Record<string, Uint8Array | string>) {
    return Object.entries(files).map(([name, content]) => {
      const path = join(this.folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    });
  }

  /** Paths on disk, or contents by file name. */
  async open(files: string[] | Record<string, Uint8Array | string>) {
    await this.page.getByLabel('Open files').setInputFiles(Array.isArray(files) ? files : this.write(files));
  }

  /** Drags files or folders in from the desktop. `meanwhile` happens just before they are let go. */
  async drop(paths: string[], point = { x: 600, y: 300 }, meanwhile?: () => Promise<void>) {
    await this.page.getByLabel('Open files').waitFor({ state: 'attached' });
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    const send = (type: 'dragEnter' | 'dragOver' | 'drop') =>
      session.send('Input.dispatchDragEvent', { type, ...point, data });
    await send('dragEnter');
    await send('dragOver');
    await this.page.getByText(/^Drop to (open|add)/).waitFor();
    // A real drag repeats this, and it takes two to settle on a new element.
    await send('dragOver');
    await send('dragOver');
    await meanwhile?.();
    await send('drop');
  }

  /** Selects a file by its whole path. */
  async select(path: string) {
    await this.filter.fill(path);
    await this.row(path).first().click();
    await expect(this.view.getByRole('heading', { name: path.split('/').at(-1), exact: true })).toBeVisible();
  }

  async choose(menu: string, item: string | RegExp) {
    await this.button(menu).click();
    await this.page.getByRole('menu').getByText(item).first().click();
  }

  /** What a click, or any other action, makes the browser download. */
  async download(trigger: Locator | (() => Promise<unknown>) = this.button('Download')) {
    const started = this.page.waitForEvent('download');
    await (typeof trigger === 'function' ? trigger() : trigger.click());
    const download = await started;
    return { name: download.suggestedFilename(), bytes: new Uint8Array(readFileSync(await download.path())) };
  }

  async exportAll() {
    return readZip((await this.download(this.button('Export all'))).bytes);
  }
}

/** Every test also proves that the page threw nothing, broke no policy and asked for nothing but its own files. */
export const test = base.extend<{ app: App }, { appUrl: string }>({
  appUrl: [
    async ({}, provide) => {
      const server = await serveBuild();
      await provide(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ page, appUrl }, provide, testInfo) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.context().on('request', (request) => {
      if (!request.url().startsWith(appUrl) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    // A headless browser cannot show the picker.
    await page.addInitScript(() => Object.assign(window, { showSaveFilePicker: undefined }));
    await page.goto(appUrl);
    await provide(new App(page, join(testInfo.project.outputDir, `files-${testInfo.testId}`)));
    expect(faults).toEqual([]);
  },
});

export { expect };
