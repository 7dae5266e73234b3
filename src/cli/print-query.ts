import { invalid } from '../bytes/errors';
import type { Job } from '../model/job';
import { decodeFile } from '../workspace/decode/decode';
import { findingsOf } from '../workspace/findings';
import { chooseLanguage, tagsOf } from '../workspace/links/tags';
import { foldKey } from '../workspace/query/keys';
import { parseQuery } from '../workspace/query/parse';
import { heldRecordsOf } from '../workspace/records/held-records';
import { NAME } from '../workspace/records/record-sheet';
import { awaitNames } from '../workspace/sheets/game-texts';
import { guardNote } from '../workspace/sheets/guard-note';
import { formatRows } from '../workspace/sheets/output';
import { columnsOf, resolveColumns, type Selection } from '../workspace/sheets/selection';
import { type GridSource, select } from '../workspace/sheets/sources';
import type { Stack } from '../workspace/stack/stack';
import { openLoneTable } from './lone-table';
import type { StackOptions } from './options';
import type { Session } from './session';
import { print, say, sayFindings, terminalJob } from './terminal';

export interface QueryOptions extends StackOptions {
  where: string;
  columns?: string;
  sort?: string;
  table?: string;
  language?: string;
  json?: boolean;
}

export async function printQuery(session: Session, archives: string[], given: QueryOptions): Promise<void> {
  // A slip in the query should not have to wait for a game to open.
  parseQuery(given.where);
  const loneTable = archives.length === 1 ? await openLoneTable(session.workspace, archives[0]) : undefined;
  const stack = loneTable ?? (await session.openStack(archives));
  const options = { table: loneTable?.catalog.path(0), ...given };
  if (options.language) setLanguage(stack, options.language.toLowerCase());
  const job = terminalJob('Searching');
  const printed = [options.columns, options.sort]
    .join()
    .replaceAll('*', NAME)
    .split(/[\s,-]+/);
  await awaitNames(session.workspace, stack.id, printed, job);
  const source = sourceOf(stack, options);
  const selection = await select(session.workspace, source, options.where, job);
  if ('file' in source) {
    const file = stack.catalog.fileOf(source.file);
    const { warnings } = await decodeFile(stack.catalog, file, session.workspace.host, 'table');
    sayFindings(findingsOf(stack.catalog, file, { value: undefined, warnings }));
  }
  const columns = await resolveColumns(selection, await typedColumns(selection, options, job), job);
  const [column] = await resolveColumns(selection, options.sort ? [options.sort.replace(/^-/, '')] : [], job);
  const rows = await selection.rows(options.sort ? { column, descending: options.sort.startsWith('-') } : undefined);
  let guarded = 0;
  for (const piece of formatRows(selection.sheet, rows, columns, options.json ? 'jsonl' : 'csv')) {
    await print(piece.text);
    guarded = piece.guarded;
  }
  if (guarded > 0) say(guardNote(guarded));

  if (options.table === undefined && [...columns, ...selection.queryKeys].some((key) => foldKey(key) === NAME)) {
    const rules = stack.game.recordRules;
    if (rules && tagsOf(stack, rules).isEmpty)
      say(`for in-game names, add ${rules.textArchive} from the game's folder`);
  }
  const { catalog } = stack;
  for (const file of selection.unreadable) {
    const failure = heldRecordsOf(catalog).failureOf(file);
    if (failure) sayFindings(findingsOf(catalog, file, { failure }));
  }
}

function setLanguage(stack: Stack, language: string): void {
  const rules = stack.game.recordRules;
  const languages = rules ? tagsOf(stack, rules).languages : [];
  if (!languages.includes(language)) {
    throw invalid(`no text archive is in the language "${language}". These are: ${languages.join(', ') || 'none'}`);
  }
  chooseLanguage(stack, language);
}

function sourceOf({ id, catalog }: Stack, { table }: QueryOptions): GridSource {
  if (table === undefined) {
    if (catalog.layers.some(({ archive }) => archive.records)) return { stack: id, scope: { folder: '' } };
    throw invalid('these archives hold no records. Give an ARZ, or name a table inside them with --table');
  }
  const file = catalog.find(table);
  if (file === undefined) throw invalid(`these archives have no file "${table}"`);
  return { stack: id, file: catalog.refOf(file), settings: {} };
}

async function typedColumns(selection: Selection, { columns, sort, table }: QueryOptions, job: Job): Promise<string[]> {
  const all = (): string[] => selection.columns().map(({ name }) => name);
  const usual =
    table === undefined
      ? [...selection.queryKeys, sort?.replace(/^-/, '') ?? '']
      : (await columnsOf(selection.sheet, job)).map(({ name }) => name);
  const typed = columns?.split(',').flatMap((name) => (name.trim() === '*' ? all() : name.trim())) ?? usual;
  const named = [...selection.sheet.naming.slice(0, 1), ...typed].filter((name) => name !== '');
  return [...new Map(named.map((name) => [foldKey(name), name])).values()];
}
