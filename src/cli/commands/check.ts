import type { Command } from 'commander';
import { printable } from '../../library/findings';
import { plural } from '../../model/wording';
import type { CheckFinding } from '../../node';
import { type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { Exit, printLines, say, watched } from '../terminal';

const PLACES_NAMED = 3;

function asLine({ severity, subject, message, places }: CheckFinding): string {
  const others = places.filter(({ path, field }) => path !== subject || field);
  const named = others.slice(0, PLACES_NAMED).map(({ path, field }) => (field ? `${path} ${field}` : path));
  if (others.length > PLACES_NAMED) named.push(`and ${others.length - PLACES_NAMED} more`);
  return printable(`${severity}: ${subject}: ${message}${named.length > 0 ? ` (in ${named.join(', ')})` : ''}`);
}

const asJson = ({ severity, rule, subject, message, places }: CheckFinding): string =>
  JSON.stringify({ severity, rule, path: subject, message, places });

export function addCheck(program: Command): void {
  stackCommand(program, 'check', 'print what is missing or wrong in the mod on top')
    .option('--all', 'check the files of every archive')
    .option('--json', 'print JSON Lines with severity, rule, path, message and places')
    .action((archives: string[], options: StackOptions & { all?: boolean; json?: boolean }) =>
      withSession(options, async (session) => {
        const stack = await session.open(archives);
        const {
          checked,
          findings,
          notes,
          archives: names,
        } = await stack.check({ scope: options.all ? 'all' : 'mod', ...watched() });
        await printLines(findings, options.json ? asJson : asLine);
        for (const note of notes) say(note);
        say(`${plural(checked, 'file')} of ${names.join(', ')} checked, ${plural(findings.length, 'finding')}`);
        if (findings.length > 0) process.exitCode = Exit.partly;
      }),
    );
}
