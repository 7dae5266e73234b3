import { invalid } from '../bytes/errors';
import { printable } from '../workspace/findings';
import { danglingLinks, missingBaseOf } from '../workspace/links/dangling';
import { type LinkIndex, linkIndexOf } from '../workspace/links/link-index';
import { Usage } from '../workspace/links/usage';
import type { Stack } from '../workspace/stack/stack';
import type { StackOptions } from './options';
import type { Session } from './session';
import { printLines, say, sayFindings, terminalJob } from './terminal';

export interface RefsOptions extends StackOptions {
  to?: string;
  transitive?: boolean;
  dangling?: boolean;
  json?: boolean;
}

interface Reference {
  path: string;
  field: string;
  to: string;
}

export async function printRefs(session: Session, archives: string[], options: RefsOptions): Promise<void> {
  const { to, transitive = false, dangling, json } = options;
  if (!to && !dangling) throw invalid('give a path with --to, or ask for --dangling');
  const stack = await session.openStack(archives);
  const index = await linkIndexOf(stack, session.workspace.pool, terminalJob('Finding links'));
  const references = to ? referencesTo(index, to, transitive) : danglingIn(index, stack);
  await printLines(references, (reference) => {
    const cells = [reference.path, reference.field, ...(transitive || dangling ? [reference.to] : [])];
    return json ? JSON.stringify(reference) : cells.map(printable).join('\t');
  });
  sayFindings(index.unreadable());
}

const referenceOf = (index: LinkIndex, use: number, to: string): Reference => ({
  path: index.catalog.path(index.userOf(use)),
  field: index.keyOf(use),
  to,
});

function referencesTo(index: LinkIndex, path: string, transitive: boolean): Reference[] {
  const root = index.targetAt(path);
  if (root === undefined) {
    say(`no file has the path "${path}", and no record names it`);
    return [];
  }
  const through = transitive ? [...new Usage(index, root).nearest.keys()].filter((file) => file !== root) : [];
  return [root, ...through].flatMap((target) =>
    index
      .usesOf(target)
      .filter((use) => target === root || index.userOf(use) !== root)
      .map((use) => referenceOf(index, use, target === root ? path : index.catalog.path(target))),
  );
}

function danglingIn(index: LinkIndex, stack: Stack): Reference[] {
  const { uses, paths, unopenedArchives } = danglingLinks(index);
  const base = missingBaseOf(stack);
  if (base && uses.length > 0) say(`the game's ${base} is not among the archives, so links into it are listed too`);
  if (unopenedArchives.length > 0)
    say(`not given, so links into them were not checked: ${unopenedArchives.join(', ')}`);
  return uses.map((use, row) => referenceOf(index, use, paths[row]));
}
