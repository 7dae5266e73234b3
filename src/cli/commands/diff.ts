import { type Command, Option } from 'commander';
import { withStackOptions } from '../options';
import type { DiffCall } from '../print-diff';
import { withSession } from '../session';

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('print what was added, removed, moved and changed between two versions')
    .argument('<old>', 'an archive or a game folder')
    .argument('<new>', 'the same of the later version');
  withStackOptions(command)
    .option('--patch', 'lay the new one over the old one, and print what that changes')
    .option(
      '--with <archive>',
      'put this under both versions, such as the texts that name records; may be repeated',
      (path, paths: string[] = []) => [...paths, path],
    )
    .option('--json', 'print JSON Lines')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .addOption(new Option('--markdown', 'print patch notes').conflicts(['json', 'csv']))
    .option('--out <path>', 'also write the changes into this folder or, if it is named like an archive, as a patch')
    .action((before: string, after: string, options: DiffCall) =>
      withSession(options, async (session) =>
        (await import('../print-diff')).printDiff(session, before, after, options),
      ),
    );
}
