import { type Command, Option } from 'commander';
import { stackCommand } from '../options';
import type { RefsOptions } from '../print-refs';
import { withSession } from '../session';

export function addRefs(program: Command): void {
  stackCommand(program, 'refs', 'print the files that name a path, or those that a file names')
    .option('--to <path>', 'print who names this path, which need not exist')
    .addOption(new Option('--of <path>', 'print what this file names instead').conflicts('to'))
    .option('--transitive', 'follow the links through other files too, the nearest first')
    .addOption(
      new Option('--dangling', 'print the links that lead nowhere instead').conflicts(['to', 'of', 'transitive']),
    )
    .option('--json', 'print JSON Lines with path, field and to; for --of, path, field, from and missing')
    .action((archives: string[], options: RefsOptions) =>
      withSession(options, async (session) => (await import('../print-refs')).printRefs(session, archives, options)),
    );
}
