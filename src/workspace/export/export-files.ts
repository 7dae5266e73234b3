import type { Bytes } from '../../bytes/arrays';
import { RummageError } from '../../bytes/errors';
import { LIMITS } from '../../bytes/limits';
import type { Job } from '../../model/job';
import type { Outcome } from '../bulk/batch';
import { type FileGroup, runBatches } from '../bulk/run-batches';
import { failedOutcome } from '../bulk/visit-batch';
import { type Finding, findingAbout, findingsOf, lossesOf, REPORT_NAME, worstFirst } from '../findings';
import type { Pool } from '../pool';
import { convertingStarter } from './converting';
import { encodingNotes } from './encoding-notes';
import type { ExportPlan } from './plan';
import { PARTIAL_IN, RENAMED_TO, writeReport } from './report';
import type { ExportTarget } from './target';

export interface ExportResult {
  written: number;
  bytes: number;
  findings: Finding[];
}

/** Writes every file that can be read, and a report if any was renamed, failed or may be missing. `known` are findings from choosing the files. */
export async function exportFiles(
  plan: ExportPlan,
  target: ExportTarget,
  pool: Pool,
  job: Job,
  known: readonly Finding[] = [],
): Promise<ExportResult> {
  const { catalog, allocator } = plan;
  const result: ExportResult = { written: 0, bytes: 0, findings: [...lossesOf(catalog), ...known] };
  const pathOf = (file: number): string => plan.paths.get(file) as string;
  /** For the files that Rummage adds. One that the target refuses is a finding like any other. */
  const writeExtra = async (path: string, bytes: Bytes): Promise<void> => {
    const { failure } = await target
      .writeFile(path, (write) => write(bytes))
      .then(() => ({ failure: undefined }), failedOutcome);
    if (failure) result.findings.push({ severity: 'error', origin: path, message: failure.message });
  };
  const note = (file: number, message: string): number =>
    result.findings.push(findingAbout(catalog, file, 'note', message));

  const startConverting = convertingStarter(plan, target);
  await runBatches(catalog, plan.files, pool, job, {
    async run(group, signal) {
      if (group.isHuge && !(plan.convert && catalog.size(group.files[0]) <= LIMITS.assetBytes)) {
        return () => streamHuge(group, pathOf(group.files[0]), target, pool, signal);
      }
      if (plan.convert) return startConverting(group, signal);
      return target.startBatch({ batch: group.batch, paths: group.files.map(pathOf) }, { signal });
    },
    async take(finish, { files }) {
      for (const [index, outcome] of (await finish()).entries()) {
        const file = files[index];
        if (outcome.failure || outcome.warnings) result.findings.push(...findingsOf(catalog, file, outcome));
        if (!outcome.failure) {
          result.written++;
          result.bytes += outcome.value;
          if (plan.renamed.has(file)) note(file, `${RENAMED_TO} ${pathOf(file)}`);
        } else if (outcome.partial) {
          const path = allocator.claim(`${pathOf(file)}.incomplete`);
          await writeExtra(path, outcome.partial);
          note(file, `${PARTIAL_IN} ${path}`);
        }
      }
    },
  });

  result.findings = worstFirst([...result.findings, ...encodingNotes(plan)]);
  if (result.findings.length > 0)
    await writeExtra(REPORT_NAME, writeReport(result.written, plan.files.length, result.findings));
  await target.finish();
  return result;
}

async function streamHuge(
  { batch }: FileGroup,
  path: string,
  target: ExportTarget,
  pool: Pool,
  signal: AbortSignal,
): Promise<Outcome<number>[]> {
  let outcomes: Outcome<number>[] = [];
  try {
    await target.writeFile(path, async (write) => {
      outcomes = await pool.tasks.export.streamBatch(batch, { signal, onPiece: write });
      const { failure } = outcomes[0];
      if (failure) throw new RummageError(failure.kind, failure.message);
    });
  } catch (error) {
    if (!outcomes[0]?.failure) return [failedOutcome(error)];
  }
  return outcomes;
}
