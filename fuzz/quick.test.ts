import { expect, test } from 'vitest';
import { type Finding, fuzz, type Tally } from './fuzz';

test('a short run of the fuzzer finds nothing, and gets past the first check of every target', async () => {
  const findings: Finding[] = [];
  const tallies: Tally[] = [];
  await fuzz(
    { cases: 8000, seed: 1, names: [] },
    { onFinding: (finding) => findings.push(finding), onTally: (tally) => tallies.push(tally) },
  );
  expect(findings).toEqual([]);
  expect(tallies.reduce((sum, { cases }) => sum + cases, 0)).toBeGreaterThanOrEqual(8000);
  // A zlib stream's sum covers all of it, and the corpus has too few cases here.
  expect(tallies.filter(({ target, accepted }) => accepted === 0 && !/^zlib$|-corpus$/.test(target))).toEqual([]);
});
