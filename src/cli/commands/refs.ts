import { type Command, Option } from 'commander';
import { stackCommand } from '../options';
import type { RefsOptions } from '../print-refs';
import { withSession } from '../session';

export function addRefs(program: Command): void {
  stackCommand(program, 'refs', 'print the records and fields that link to a path')
    .option('--to <path>', 'a record or a resource, which need not exist')
    .option('--transitive', 'also those that link to it through others, the nearest first')
    .addOption(new Option('--dangling', 'print the links that lead nowhere instead').conflicts(['to', 'transitive']))
    .option('--json', 'print JSON Lines with path, field and to')
    .action((archives: string[], options: RefsOptions) =>
      withSession(options, async (session) => (await import('../print-refs')).printRefs(session, archives, options)),
    );
}
