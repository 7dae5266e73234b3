import type { Command } from 'commander';
import { formatSize, plural } from '../../model/wording';
import { countErrors, findingAsLine } from '../../workspace/findings';
import { verify } from '../../workspace/verify/verify';
import { type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { Exit, printLines, say, terminalJob } from '../terminal';

export function addVerify(program: Command): void {
  stackCommand(program, 'verify', 'read everything, check every checksum, and print the findings').action(
    (archives: string[], options: StackOptions) =>
      withSession(options, async (session) => {
        const stack = await session.openStack(archives, { reportsLosses: false });
        const { checked, bytes, findings } = await verify(stack, session.workspace.pool, terminalJob('Verifying'));
        const errors = countErrors(findings);
        await printLines(findings, findingAsLine);
        say(`${plural(checked, 'entry', 'entries')} checked, ${formatSize(bytes)} read, ${plural(errors, 'error')}`);
        if (errors > 0) process.exitCode = Exit.partly;
      }),
  );
}
