import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { expect, test } from './support/app';

/** Has the workspace's worker and the pool do a job. */
async function verifySample(page: Page) {
  await page.getByRole('button', { name: 'Try a sample GRF' }).click();
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByRole('main')).toContainText('every checksum matches');
}

test('no worker can connect anywhere, or run text as code', async ({ page, appUrl }) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await page.goto(appUrl);
  await verifySample(page);
  expect(page.workers().length).toBeGreaterThan(1);
  for (const worker of page.workers()) {
    const outcomes = await worker.evaluate(
      async (address) => {
        // The debugger lifts the ban on evaluating text until its own call has returned.
        await new Promise((resolve) => setTimeout(resolve));
        // oxlint-disable-next-line no-new-func
        const attempts = [async () => new Function('')(), () => fetch(address, { mode: 'no-cors' })];
        return (await Promise.allSettled(attempts.map((attempt) => attempt()))).map(({ status }) => status);
      },
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    );
    expect(outcomes).toEqual(['rejected', 'rejected']);
  }
  expect(requests).toBe(0);
  server.close();
});

test('the page starts the pool, replaces a thread that dies, and ends the pool with the workspace', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    window.started = 0;
    window.Worker = new Proxy(Worker, { construct: (target, words) => ++window.started && new target(...words) });
  });
  await page.reload();
  const size = await page.evaluate(() => Math.min(8, navigator.hardwareConcurrency));
  await expect.poll(() => page.workers().length).toBe(1 + size);
  expect(await page.evaluate('started')).toBe(1 + size);

  // These errors are meant, so the page need not log them.
  page.removeAllListeners('pageerror');
  const crash = 'void setTimeout(() => { throw new Error("out of luck"); })';
  for (const thread of page.workers().slice(1)) await thread.evaluate(crash);
  await expect.poll(() => page.workers().length).toBe(1);
  await verifySample(page);
  await expect(app.alert).toHaveCount(0);

  await page.workers()[0].evaluate(crash);
  await expect.poll(() => page.workers().length).toBe(0);
});
