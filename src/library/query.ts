import { invalid } from '../bytes/errors';
import type { Job } from '../model/job';
import { foldKey } from '../model/records';
import { decodeFile } from '../workspace/decode/decode';
import { type Finding, findingsOf } from '../workspace/findings';
import { awaitNames } from '../workspace/grid/game-texts';
import { type GridSource, select } from '../workspace/grid/sources';
import { chooseLanguage, tagsOf } from '../workspace/links/tags';
import { parseQuery } from '../workspace/query/parse';
import { heldRecordsOf } from '../workspace/records/held-records';
import { NAME } from '../workspace/records/record-sheet';
import { guardNote } from '../workspace/sheets/guard-note';
import { formatRows } from '../workspace/sheets/output';
import { columnsOf, resolveColumns, type Selection } from '../workspace/sheets/selection';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import { plainFindings } from './findings';
import { jobOf } from './session';
import type { QueryOptions } from './types/options';
import type { QueryResult } from './types/results';

const ROWS_AT_ONCE = 1000;

/** Refuses a query with a slip in it, so that nobody has to wait for a game to open to hear of that. */
export const checkQuery = (where: string): void => void parseQuery(where);

export async function queryStack(
  workspace: Workspace,
  stack: Stack,
  where: string,
  options: QueryOptions,
): Promise<QueryResult> {
  const { catalog } = stack;
  const findings: Finding[] = [];
  const notes: string[] = [];
  if (options.language) setLanguage(stack, options.language.toLowerCase());
  const job = jobOf(options, 'Searching');
  const printed = [options.columns, options.sort]
    .join()
    .replaceAll('*', NAME)
    .split(/[\s,-]+/);
  await awaitNames(workspace, stack.id, printed, job);
  const source = sourceOf(stack, options);
  const selection = await select(workspace, source, where, job);
  if ('file' in source) {
    const file = catalog.fileOf(source.file);
    const { warnings } = await decodeFile(catalog, file, workspace.host, 'table');
    findings.push(...findingsOf(catalog, file, { value: undefined, warnings }));
  }
  const columns = await resolveColumns(selection, await typedColumns(selection, options, job), job);
  const [column] = await resolveColumns(selection, options.sort ? [options.sort.replace(/^-/, '')] : [], job);
  const rows = await selection.rows(options.sort ? { column, descending: options.sort.startsWith('-') } : undefined);

  if (options.table === undefined && [...columns, ...selection.queryKeys].some((key) => foldKey(key) === NAME)) {
    const rules = stack.game.recordRules;
    if (rules && tagsOf(stack, rules).isEmpty)
      notes.push(`for in-game names, add ${rules.textArchive} from the game's folder`);
  }
  for (const file of selection.unreadable) {
    const failure = heldRecordsOf(catalog).failureOf(file);
    if (failure) findings.push(...findingsOf(catalog, file, { failure }));
  }
  return {
    columns,
    count: rows.length,
    findings: plainFindings(findings),
    notes,
    *rows() {
      for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
        for (const cells of selection.sheet.read(rows.subarray(start, start + ROWS_AT_ONCE), columns))
          yield Object.fromEntries(columns.map((name, at) => [name, cells[at]]));
      }
    },
    *text(format) {
      let guarded = 0;
      for (const piece of formatRows(selection.sheet, rows, columns, format)) {
        yield piece.text;
        guarded = piece.guarded;
      }
      if (guarded > 0 && !notes.includes(guardNote(guarded))) notes.push(guardNote(guarded));
    },
  };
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
  const typed = columns?.flatMap((name) => (name.trim() === '*' ? all() : name.trim())) ?? usual;
  const named = [...selection.sheet.naming.slice(0, 1), ...typed].filter((name) => name !== '');
  return [...new Map(named.map((name) => [foldKey(name), name])).values()];
}
