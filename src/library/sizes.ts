import type { Job } from '../model/job';
import { runBatches } from '../workspace/bulk/run-batches';
import { type Finding, findingsOf } from '../workspace/findings';
import type { Pool } from '../workspace/pool';
import type { Catalog } from '../workspace/stack/catalog';

/** Decodes files to learn their sizes. One that cannot be read has the size `null`. */
export async function measureFiles(
  catalog: Catalog,
  files: number[],
  pool: Pool,
  job: Job,
): Promise<{ sizes: Map<number, number | null>; findings: Finding[] }> {
  const sizes = new Map<number, number | null>();
  const findings: Finding[] = [];
  await runBatches(catalog, files, pool, job, {
    run: ({ batch }, signal) => pool.tasks.verify.measureBatch(batch, { signal }),
    take: (outcomes, { files }) =>
      outcomes.forEach((outcome, index) => {
        sizes.set(files[index], outcome.failure ? null : outcome.value);
        findings.push(...findingsOf(catalog, files[index], outcome));
      }),
  });
  return { sizes, findings };
}
