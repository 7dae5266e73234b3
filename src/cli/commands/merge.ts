import type { Command } from 'commander';
import { formatSize, plural } from '../../model/wording';
import { type StackOptions, stackCommand, type WritingOptions, withWritingOptions } from '../options';
import { withSession } from '../session';
import { Exit, say, watched } from '../terminal';

export function addMerge(program: Command): void {
  withWritingOptions(
    stackCommand(program, 'merge', "write the stack as one archive, of the kind that the output's extension names"),
  )
    .requiredOption('--out <archive>', 'the archive to write')
    .action((archives: string[], options: StackOptions & WritingOptions & { out: string }) =>
      withSession(options, async (session) => {
        const { out, game, encrypt, target, overwrite } = options;
        const stack = await session.open(archives);
        const { entryCount, size, notes, isComplete } = await stack.save(out, {
          game,
          encrypt,
          target,
          overwrite,
          ...watched(),
        });
        for (const note of notes) say(note);
        if (!isComplete) process.exitCode = Exit.partly;
        say(`${out} written (${formatSize(size)}): ${plural(entryCount, 'entry', 'entries')}`);
      }),
    );
}
