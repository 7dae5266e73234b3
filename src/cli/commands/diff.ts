import { type Command, Option } from 'commander';
import { collect, withStackOptions, withWritingOptions } from '../options';
import type { DiffCall } from '../print-diff';
import { withSession } from '../session';

type Typed = Omit<DiffCall, 'patch'> & { patch?: string | true };

/** `--patch` also stands without a file. The word after it is then OLD or NEW, which the number of other words tells. */
function readCall(
  paths: string[],
  { patch, ...options }: Typed,
  command: Command,
): { paths: string[]; call: DiffCall } {
  if (typeof patch !== 'string') return { paths, call: { ...options, patch } };
  if (paths.length >= 2) return { paths, call: { ...options, patchFile: patch } };
  const words = command.parent?.args ?? [];
  const isOld = words.indexOf('--patch') < words.lastIndexOf(paths[0]);
  return { paths: isOld ? [patch, ...paths] : [...paths, patch], call: { ...options, patch: true } };
}

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('print what was added, removed, moved and changed between two versions')
    .usage('[options] <old> <new>')
    .argument('[old]', 'an archive or a game folder')
    .argument('[new]', 'the same of the later version');
  withWritingOptions(withStackOptions(command))
    .option(
      '--patch [archive]',
      'also write the changes as this archive; without one, lay NEW over OLD and print what that changes',
    )
    .option(
      '--with <archive>',
      'put this under both versions, such as the texts that name records; may be repeated',
      collect,
    )
    .option('--json', 'print JSON Lines')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .addOption(new Option('--markdown', 'print patch notes').conflicts(['json', 'csv']))
    .option('--leave-out <pattern>', "do not print the fields that match, such as '*Sound'; may be repeated", collect)
    .option('--out <path>', 'also write the changes into this folder or, if it is named like an archive, as a patch')
    .action((_old: string, _new: string, typed: Typed) => {
      const { paths, call } = readCall(command.args, typed, command);
      if (paths.length < 2) command.error(`error: missing required argument '${paths.length === 0 ? 'old' : 'new'}'`);
      return withSession(call, async (session) =>
        (await import('../print-diff')).printDiff(session, paths[0], paths[1], call),
      );
    });
}
