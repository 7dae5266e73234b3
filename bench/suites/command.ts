import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { COMMAND } from '../../e2e/support/command';
import { OUT, timeExtraction } from '../extraction';
import type { Suite } from '../harness';
import { mediumGrf } from '../inputs/grf';
import { bigMpq } from '../inputs/mpq';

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
