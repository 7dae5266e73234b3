import type { Job } from '../model/job';
import { type ExportResult, exportFiles } from '../workspace/export/export-files';
import { type ExportOptions, planExport } from '../workspace/export/plan';
import type { ExportTarget } from '../workspace/export/target';
import type { Finding } from '../workspace/findings';
import type { Pool } from '../workspace/pool';
import type { Catalog } from '../workspace/stack/catalog';

/** Gives each file a safe path, and writes it there. `findings` go into the export's report. */
export async function exportTo(
  target: ExportTarget,
  catalog: Catalog,
  files: readonly number[],
  { findings, ...options }: ExportOptions & { findings?: Finding[] },
  pool: Pool,
  job: Job,
): Promise<ExportResult> {
  return exportFiles(await planExport(catalog, files, target.destination, job, options), target, pool, job, findings);
}
