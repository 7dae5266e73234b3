import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { WORK_FOLDER } from './inputs/cache';

export const OUT = join(WORK_FOLDER, 'extracted');

/** Milliseconds for a program that writes into its working folder, which starts empty. */
export function timeExtraction(program: string, ...words: string[]): number {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT);
  // Or the last run's writes would be flushed during this one.
  spawnSync('sync');
  const start = performance.now();
  const { status, stderr } = spawnSync(program, words, {
    cwd: OUT,
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${program} ${words[0]} failed: ${stderr}`);
  return performance.now() - start;
}
