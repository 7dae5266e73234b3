import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

export const FIRST_LOAD_BUDGET_KB = 150;

/** The gzipped kilobytes of some scripts, with all that they import before they can run. */
export async function kilobytesOf(page: Page, urls: string[]): Promise<number> {
  const scripts = new Set(urls);
  let bytes = 0;
  for (const url of scripts) {
    const text = await (await page.request.get(url)).text();
    bytes += gzipSync(text).length;
    for (const [, path] of text.matchAll(/(?:from|import) ?["`](\.\/[^"`]+)["`]/g))
      scripts.add(new URL(path, url).href);
  }
  return bytes / 1000;
}

/** The first worker is the workspace's. Each is named after its script. */
export async function workspaceScript(page: Page): Promise<string> {
  const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
  return worker.evaluate(() => self.name);
}

/** What has to be loaded before a file can be dropped: the page's script and the worker's. */
export async function firstScripts(page: Page): Promise<string[]> {
  return [
    await page.locator('script[type=module]').evaluate((script: HTMLScriptElement) => script.src),
    await workspaceScript(page),
  ];
}
