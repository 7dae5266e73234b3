import { invalid } from '../bytes/errors';
import { printable } from '../library/findings';
import { expectLinks, linksFrom, linksTo, linksToNowhere } from '../library/links';
import type { Link } from '../library/types/results';
import type { StackOptions } from './options';
import type { CommandSession } from './session';
import { printLines, say, sayFindings, terminalJob } from './terminal';

export interface RefsOptions extends StackOptions {
  to?: string;
  of?: string;
  transitive?: boolean;
  dangling?: boolean;
  json?: boolean;
}

export async function printRefs(session: CommandSession, archives: string[], options: RefsOptions): Promise<void> {
  const { to, of, transitive = false, dangling } = options;
  if (!to && !of && !dangling) throw invalid('give a path with --to or --of, or ask for --dangling');
  const { workspace } = session;
  const stack = await session.openStack(archives);
  if (!of) expectLinks(stack);
  const job = terminalJob('Finding links');
  const { links, notes, findings } = await (of
    ? linksFrom(workspace, stack, of, transitive, job)
    : to
      ? linksTo(workspace, stack, to, transitive, job)
      : linksToNowhere(workspace, stack, job));
  for (const note of notes) say(note);
  await printLines(links, (link) => (of ? needLine(link, options) : userLine(link, options)));
  sayFindings(findings);
}

const asColumns = (cells: string[]): string => cells.map(printable).join('\t');

const userLine = ({ from, field, to }: Link, { json, transitive, dangling }: RefsOptions): string =>
  json ? JSON.stringify({ path: from, field, to }) : asColumns([from, field, ...(transitive || dangling ? [to] : [])]);

const needLine = ({ from, field, to, missing }: Link, { json, transitive }: RefsOptions): string =>
  json
    ? JSON.stringify({ path: to, field, from, missing })
    : asColumns([to, field, ...(transitive ? [from] : []), ...(missing ? ['missing'] : [])]);
