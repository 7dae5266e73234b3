import type { Command } from 'commander';
import { diskTarget } from '../../library/node/disk-target';
import { formatSize, plural } from '../../model/wording';
import { exportFiles } from '../../workspace/export/export-files';
import { planExport } from '../../workspace/export/plan';
import { matchingFiles } from '../matching';
import { MATCH_OPTION, type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { say, sayFindings, terminalJob } from '../terminal';

interface Options extends StackOptions {
  out: string;
  match?: string;
  convert?: boolean;
  overwrite?: boolean;
}

export function addExtract(program: Command): void {
  stackCommand(program, 'extract', 'write the files into a folder; records become .dbr text')
    .requiredOption('--out <folder>', 'where to write; it is made if need be')
    .option(...MATCH_OPTION)
    .option('--convert', 'write pictures as PNG and tables as CSV')
    .option('--overwrite', 'replace files that exist already')
    .action((archives: string[], options: Options) =>
      withSession(options, async (session) => {
        const { catalog } = await session.openStack(archives, { reportsLosses: false });
        const files = await matchingFiles(catalog, options.match);
        const job = terminalJob('Extracting');
        const plan = await planExport(catalog, files, 'anywhere', job, { convert: options.convert });
        const target = diskTarget(session, options.out, options.overwrite ?? false);
        const { written, bytes, findings } = await exportFiles(plan, target, session.workspace.pool, job);
        sayFindings(findings);
        say(`${plural(written, 'file')} (${formatSize(bytes)}) written to ${options.out}`);
      }),
    );
}
