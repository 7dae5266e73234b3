import type { Command } from 'commander';
import { printable } from '../../library/findings';
import type { ArchiveInfo } from '../../node';
import { type StackOptions, stackCommand } from '../options';
import { withSession } from '../session';
import { print, printLines } from '../terminal';

const asText = ({ facts, warnings }: ArchiveInfo): string =>
  [...facts, ...warnings.map((text) => ({ label: 'Warning', text }))]
    .map(({ label, text }) => `${printable(`${label}: ${text}`)}\n`)
    .join('');

const asJson = ({ facts, ...info }: ArchiveInfo): string =>
  JSON.stringify({ ...info, facts: Object.fromEntries(facts.map(({ label, value }) => [label, value])) });

export function addInfo(program: Command): void {
  stackCommand(program, 'info', 'print what each archive is')
    .option('--json', 'print JSON Lines with archive, format, size, entryCount, warnings and facts')
    .action((archives: string[], options: StackOptions & { json?: boolean }) =>
      withSession(options, async (session) => {
        const infos = (await session.open(archives, { readsContents: false })).info();
        await (options.json ? printLines(infos, asJson) : print(infos.map(asText).join('\n')));
      }),
    );
}
