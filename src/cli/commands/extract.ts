import type { Command } from 'commander';
import { formatSize, plural } from '../../model/wording';
import { sayIfNoneMatches } from '../matching';
import { MATCH_OPTION, type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { say, sayFindings, watched } from '../terminal';

interface Options extends StackOptions {
  out: string;
  match?: string;
  withNeeds?: boolean;
  convert?: boolean;
  overwrite?: boolean;
}

export function addExtract(program: Command): void {
  stackCommand(program, 'extract', 'write the files into a folder; records become .dbr text')
    .requiredOption('--out <folder>', 'where to write; it is made if need be')
    .option(...MATCH_OPTION)
    .option('--with-needs', 'also write everything that the matching files need')
    .option('--convert', 'write pictures as PNG and tables as CSV')
    .option('--overwrite', 'replace files that exist already')
    .action((archives: string[], options: Options) =>
      withSession(options, async (session) => {
        const { out, match, withNeeds, convert, overwrite } = options;
        const stack = await session.open(archives, { reportsLosses: false });
        const { written, bytes, findings } = await stack.export(out, {
          match,
          withNeeds,
          convert,
          overwrite,
          ...watched(),
        });
        // An alias of a map matches no path, and is still written.
        if (written === 0) sayIfNoneMatches(stack, match);
        sayFindings(findings);
        say(`${plural(written, 'file')} (${formatSize(bytes)}) written to ${options.out}`);
      }),
    );
}
