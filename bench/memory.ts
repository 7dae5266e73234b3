import { readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';

/** Megabytes that a browser's processes hold, without the files they have mapped. It needs Linux. */
export async function memoryOf(context: BrowserContext): Promise<number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  await session?.detach();
  const kilobytes = processInfo.flatMap(({ id }) =>
    Array.from(readFileSync(`/proc/${id}/status`, 'utf8').matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm), ([, size]) =>
      Number(size),
    ),
  );
  return kilobytes.reduce((sum, size) => sum + size, 0) / 1024;
}
