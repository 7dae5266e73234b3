import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { toFailure } from '../bytes/errors';
import { countErrors, findingAsLine, printable } from '../library/findings';
import { codeOf, explainSystemError } from '../library/node/file-system';
import { type Job, UNWATCHED } from '../model/job';
import { formatSize } from '../model/wording';
import type { Finding, JobOptions } from '../node';

export const Exit = { fine: 0, partly: 1, unusable: 2 } as const;

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const LINES_PER_WRITE = 2000;

const STANDARD_OUTPUT = 1;
const isOutputFile = fstatSync(STANDARD_OUTPUT).isFile();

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
  if (isOutputFile) printToFile(data);
  else if (!process.stdout.write(data)) await once(process.stdout, 'drain');
}

/** Node's stream for a file takes a short write for a whole one. This goes on with the rest, and so meets the cause. */
function printToFile(data: string | Uint8Array): void {
  try {
    writeFileSync(STANDARD_OUTPUT, data);
  } catch (error) {
    exitOnOutputError(error);
  }
}

export function exitOnOutputError(error: unknown): never {
  // A reader that has seen enough, such as `head`, is no fault.
  if (codeOf(error) === 'EPIPE') process.exit(Exit.fine);
  say(`rummage: standard output: ${toFailure(explainSystemError(error)).message}`);
  process.exit(Exit.unusable);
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

/** For a call of the library: shows the progress of each of its steps. */
export function watched(): JobOptions {
  let current = { step: '', job: UNWATCHED };
  return {
    onProgress(done, total, step) {
      if (step !== current.step) current = { step, job: terminalJob(step) };
      current.job.progress(done, total);
    },
  };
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
