import { readdirSync, readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';

/** Empty for a process that has just ended. */
function readProcessFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** Megabytes that processes hold, without the files they have mapped. It needs Linux. */
function memoryOfProcesses(ids: number[]): number {
  const kilobytes = ids.flatMap((id) =>
    Array.from(readProcessFile(`${id}/status`).matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm), ([, size]) => Number(size)),
  );
  return kilobytes.reduce((sum, size) => sum + size, 0) / 1024;
}

export async function memoryOf(context: BrowserContext): Promise<number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  await session?.detach();
  return memoryOfProcesses(processInfo.map(({ id }) => id));
}

/** Of a process and all that it has started. */
export function memoryOfFamily(root: number): number {
  const family = new Set([root]);
  const ids = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = ids.map((id) => Number(/^PPid:\s+(\d+)/m.exec(readProcessFile(`${id}/status`))?.[1]));
  for (const member of family) for (const [index, id] of ids.entries()) if (parents[index] === member) family.add(id);
  return memoryOfProcesses([...family]);
}
