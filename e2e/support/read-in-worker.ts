import type { Page } from '@playwright/test';
import { workspaceScript } from './first-load';

export interface ReadEntry {
  path: string;
  size: number;
  marks: number;
  /** SHA-256, or `-` for an entry that failed. */
  hash: string;
  failure?: string;
}

/**
 * Opens archives in a fresh copy of the page's own worker, and reads every entry through its calls.
 * Unlike an export, this gives paths and contents as they are stored. With `records`, the hash is of the fields as JSON.
 */
export async function readInWorker(page: Page, paths: string[], { records = false } = {}): Promise<ReadEntry[]> {
  const input = await page.evaluateHandle(() =>
    Object.assign(document.createElement('input'), { type: 'file', multiple: true }),
  );
  await input.setInputFiles(paths);
  const json = await page.evaluate(
    async ([input, url, records]) => {
      const worker = new Worker(url, { type: 'module' });
      const pool = [];
      const waiting = new Map();
      let lastId = 0;
      worker.onmessage = ({ data }) => {
        if (data.type === 'start') {
          pool.push(new Worker(data.script, { type: 'module' }));
          pool.at(-1).postMessage(data.calls, [data.calls]);
        }
        if (data.type === 'result') waiting.get(data.id).resolve(data.result);
        if (data.type === 'failure')
          waiting.get(data.id).reject(Object.assign(new Error(data.failure.message), data.failure));
      };
      const call = (group, method, input) =>
        new Promise((resolve, reject) => {
          waiting.set(++lastId, { resolve, reject });
          worker.postMessage({ id: lastId, type: 'call', request: { group, method, input } });
        });

      const inputs = [...input.files].map((file) => ({ path: file.name, source: file }));
      const { show: stack, failures } = await call('stacks', 'open', { inputs });
      if (failures.length > 0) throw new Error(failures[0].message);
      await call('stacks', 'recover', stack);
      const listing = { kind: 'contents', of: { filter: '*' } };
      const { rows } = await call('tree', 'rows', { stack, listing, start: 0, count: Infinity });

      const contentOf = async (file) => {
        if (records) {
          const { shape } = await call('files', 'decode', { stack, file, kind: 'record', settings: {} });
          return new TextEncoder().encode(JSON.stringify(shape.fields));
        }
        return call('bytes', 'read', { of: { stack, file }, offset: 0, length: 2 ** 32 });
      };
      const readRow = async ({ ref, path, size, marks }) => {
        try {
          const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await contentOf(ref)));
          return { path, size, marks, hash: Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') };
        } catch (error) {
          return { path, size, marks, hash: '-', failure: error.kind };
        }
      };
      const entries = [];
      while (rows.length > 0) entries.push(...(await Promise.all(rows.splice(-64).map(readRow))));
      for (const running of [worker, ...pool]) running.terminate();
      return JSON.stringify(entries);
    },
    [input, await workspaceScript(page), records] as const,
  );
  return JSON.parse(json);
}
