import type { Command } from 'commander';
import { invalid } from '../../bytes/errors';
import { type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { print } from '../terminal';

export function addCat(program: Command): void {
  stackCommand(program, 'cat', "print one file's bytes; a record as .dbr text")
    .requiredOption('--path <path>', 'the file, in any case and with either slash')
    .action((archives: string[], options: StackOptions & { path: string }) =>
      withSession(options, async (session) => {
        const file = (await session.open(archives, { readsContents: false })).file(options.path);
        if (!file) throw invalid(`no file has the path "${options.path}"`);
        for await (const chunk of file.stream()) await print(chunk);
      }),
    );
}
