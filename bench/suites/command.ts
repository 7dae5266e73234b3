import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { COMMAND } from '../../e2e/support/command';
import type { Suite } from '../harness';
import { WORK_FOLDER } from '../inputs/cache';
import { mediumGrf } from '../inputs/grf';
import { bigMpq } from '../inputs/mpq';

const OUT = join(WORK_FOLDER, 'extracted');

/** Milliseconds for a program that writes into its working folder, which starts empty. */
function timeExtraction(program: string, ...words: string[]): number {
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

const suite: Suite = async (bench) => {
  const [grf, mpq] = [await mediumGrf(), await bigMpq('zlib')];
  const extractor = createRequire(import.meta.url).resolve('grf-extractor');
  const cases = [
    {
      job: 'GRF, 20,000 entries',
      path: grf,
      name: 'grf-extractor',
      peer: [process.execPath, extractor, '-g', grf, '-o', '.'],
      ratio: 2,
    },
    { job: 'MPQ, 20,000 files', path: mpq, name: 'smpq -x', peer: ['smpq', '-x', '-q', mpq], ratio: 1 },
  ];
  for (const {
    job,
    path,
    name,
    peer: [program, ...words],
    ratio,
  } of cases) {
    const hasPeer = spawnSync(program, ['--version']).error === undefined;
    const { ours, time } = await bench.medians(async () => ({
      ours: timeExtraction(process.execPath, COMMAND, 'extract', path, '--out', '.'),
      time: hasPeer ? timeExtraction(program, ...words) : 0,
    }));
    bench.report({
      job: `\`rummage extract\`: ${job}`,
      ours,
      ...(hasPeer && { against: { name, time }, target: { ratio } }),
    });
  }
  rmSync(OUT, { recursive: true });
};

export default suite;
