import { once } from 'node:events';
import { type Job, UNWATCHED } from '../model/job';
import { formatSize } from '../model/wording';
import { countErrors, type Finding, findingAsLine, printable } from '../workspace/findings';

export const Exit = { fine: 0, partly: 1, unusable: 2 } as const;

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const LINES_PER_WRITE = 2000;

let isProgressShown = false;

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE);
  isProgressShown = false;
}

/** A line for the user, on standard error. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message)}\n`);
}

/** Data, on standard output. It waits for a slow reader. */
export async function print(data: string | Uint8Array): Promise<void> {
  clearProgress();
  if (!process.stdout.write(data)) await once(process.stdout, 'drain');
}

export async function printLines<T>(items: readonly T[], lineOf: (item: T) => string): Promise<void> {
  for (let start = 0; start < items.length; start += LINES_PER_WRITE) {
    await print(
      `${items
        .slice(start, start + LINES_PER_WRITE)
        .map(lineOf)
        .join('\n')}\n`,
    );
  }
}

/** Tells the findings, and makes the exit status say whether any is an error. */
export function sayFindings(findings: readonly Finding[]): void {
  for (const finding of findings) say(findingAsLine(finding));
  if (countErrors(findings) > 0) process.exitCode = Exit.partly;
}

/** Shows its progress where standard error is a terminal. */
export function terminalJob(label: string): Job {
  const startedAt = performance.now();
  let drawnAt = startedAt;
  return {
    signal: UNWATCHED.signal,
    progress(done, total) {
      const now = performance.now();
      if (!process.stderr.isTTY || now - drawnAt < REDRAW_MS || total === 0) return;
      drawnAt = now;
      isProgressShown = true;
      const speed = formatSize((done * 1000) / (now - startedAt));
      const share = Math.floor((done / total) * 100);
      process.stderr.write(`${CLEAR_LINE}${label} ${share}%  ${formatSize(done)} of ${formatSize(total)}  ${speed}/s`);
    },
  };
}
