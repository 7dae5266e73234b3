import type { Command } from 'commander';
import { countErrors, findingAsLine } from '../../library/findings';
import { formatSize, plural } from '../../model/wording';
import { type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { Exit, printLines, say, watched } from '../terminal';

export function addVerify(program: Command): void {
  stackCommand(program, 'verify', 'read everything, check every checksum, and print the findings').action(
    (archives: string[], options: StackOptions) =>
      withSession(options, async (session) => {
        const stack = await session.open(archives, { reportsLosses: false });
        const { checked, bytes, findings } = await stack.verify(watched());
        const errors = countErrors(findings);
        await printLines(findings, findingAsLine);
        say(`${plural(checked, 'entry', 'entries')} checked, ${formatSize(bytes)} read, ${plural(errors, 'error')}`);
        if (errors > 0) process.exitCode = Exit.partly;
      }),
  );
}
