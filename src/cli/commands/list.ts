import type { Command } from 'commander';
import { printable } from '../../library/findings';
import { sayIfNoneMatches } from '../matching';
import { MATCH_OPTION, type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { printLines, sayFindings, watched } from '../terminal';

export function addList(program: Command): void {
  stackCommand(program, 'list', 'print one path per file')
    .option(...MATCH_OPTION)
    .option('--json', 'print JSON Lines with path, size, storedSize and archive')
    .action((archives: string[], options: StackOptions & { match?: string; json?: boolean }) =>
      withSession(options, async (session) => {
        const stack = await session.open(archives, { readsContents: false });
        const files = stack.files(options.match);
        if (files.length === 0) sayIfNoneMatches(stack, options.match);
        if (!options.json) return printLines(files, ({ path }) => printable(path));
        const { sizes, findings } = await stack.measure(files, watched());
        sayFindings(findings);
        return printLines(files, (file) => {
          const { path, size = sizes.get(file), storedSize, archive, variant, marks } = file;
          return JSON.stringify({
            path,
            size,
            storedSize,
            archive,
            variant,
            marks: marks.length > 0 ? marks : undefined,
          });
        });
      }),
    );
}
