import type { Command } from 'commander';
import { Mark, UNKNOWN_SIZE } from '../../model/entries';
import { runBatches } from '../../workspace/bulk/run-batches';
import { findingsOf, printable } from '../../workspace/findings';
import type { Pool } from '../../workspace/pool';
import type { Catalog } from '../../workspace/stack/catalog';
import { matchingFiles } from '../matching';
import { MATCH_OPTION, type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { printLines, sayFindings, terminalJob } from '../terminal';

export function addList(program: Command): void {
  stackCommand(program, 'list', 'print one path per file')
    .option(...MATCH_OPTION)
    .option('--json', 'print JSON Lines with path, size, storedSize and archive')
    .action((archives: string[], options: StackOptions & { match?: string; json?: boolean }) =>
      withSession(options, async (session) => {
        const { catalog } = await session.openStack(archives, { readsContents: false });
        const files = await matchingFiles(catalog, options.match);
        if (!options.json) return printLines(files, (file) => printable(catalog.path(file)));
        const measured = await measureUnsized(catalog, files, session.workspace.pool);
        return printLines(files, (file) => JSON.stringify(describe(catalog, file, measured)));
      }),
    );
}

function describe(catalog: Catalog, file: number, measured: ReadonlyMap<number, number | null>): object {
  const marks = catalog.marks(file);
  return {
    path: catalog.path(file),
    size: measured.has(file) ? measured.get(file) : catalog.size(file),
    storedSize: catalog.storedSize(file),
    archive: catalog.layerOf(file).name,
    variant: catalog.variant(file) || undefined,
    marks: marks ? Object.entries(Mark).flatMap(([name, mark]) => (marks & mark ? name : [])) : undefined,
  };
}

async function measureUnsized(catalog: Catalog, files: number[], pool: Pool): Promise<Map<number, number | null>> {
  const sizes = new Map<number, number | null>();
  const unsized = files.filter((file) => catalog.size(file) === UNKNOWN_SIZE);
  await runBatches(catalog, unsized, pool, terminalJob('Measuring'), {
    run: ({ batch }, signal) => pool.tasks.verify.measureBatch(batch, { signal }),
    take: (outcomes, share) =>
      outcomes.forEach((outcome, index) => {
        sizes.set(share.files[index], outcome.failure ? null : outcome.value);
        sayFindings(findingsOf(catalog, share.files[index], outcome));
      }),
  });
  return sizes;
}
