import { openLoneTable } from '../library/node/lone-table';
import { publicStack } from '../library/objects/stack';
import { checkQuery } from '../library/query';
import type { StackOptions } from './options';
import type { CommandSession } from './session';
import { print, say, sayFindings, watched } from './terminal';

export interface QueryCall extends StackOptions {
  where: string;
  columns?: string;
  sort?: string;
  table?: string;
  language?: string;
  json?: boolean;
}

export async function printQuery(session: CommandSession, archives: string[], call: QueryCall): Promise<void> {
  const { where, columns, sort, language, json } = call;
  checkQuery(where);
  const lone = archives.length === 1 ? await openLoneTable(session.workspace, archives[0]) : undefined;
  const stack = await (lone ? publicStack(session, { stack: lone, notes: [] }) : session.open(archives));
  const table = call.table ?? (lone && stack.files()[0].path);
  const result = await stack.query(where, { columns: columns?.split(','), sort, table, language, ...watched() });
  for (const text of result.text(json ? 'jsonl' : 'csv')) await print(text);
  for (const note of result.notes) say(note);
  sayFindings(result.findings);
}
