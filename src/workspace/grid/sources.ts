import type { Job } from '../../model/job';
import { inNaturalOrder } from '../../model/natural-order';
import type { Table } from '../../model/shapes/table';
import { decodeFile, type Settings } from '../decode/decode';
import { parseQuery } from '../query/parse';
import { termsOf } from '../query/query';
import { Recent } from '../recent';
import { heldRecordsOf } from '../records/held-records';
import { classOf, RecordSheet } from '../records/record-sheet';
import { Selection } from '../sheets/selection';
import type { Sheet } from '../sheets/sheet';
import { TableSheet } from '../sheets/table-sheet';
import type { Catalog, FileRef } from '../stack/catalog';
import { filesIn, type Scope } from '../tree/scope';
import type { Workspace } from '../workspace';
import { awaitNames } from './game-texts';

/** The records in a scope, of one class or of all. */
export interface RecordSource {
  stack: number;
  scope: Scope;
  className?: string;
}

/** The table in a file. */
export interface TableSource {
  stack: number;
  file: FileRef;
  settings: Settings;
}

export type GridSource = RecordSource | TableSource;

const sheets = new WeakMap<Table | Catalog, Sheet>();

export async function sheetOf(workspace: Workspace, source: GridSource): Promise<Sheet> {
  const catalog = workspace.catalog(source.stack);
  const table =
    'file' in source
      ? (await decodeFile(catalog, catalog.fileOf(source.file), workspace.host, 'table', source.settings)).shape
      : undefined;
  const sheet =
    sheets.get(table ?? catalog) ?? (table ? new TableSheet(table) : new RecordSheet(catalog, workspace.pool));
  sheets.set(table ?? catalog, sheet);
  return sheet;
}

async function recordsIn(catalog: Catalog, scope: Scope): Promise<Uint32Array> {
  return heldRecordsOf(catalog).among(await filesIn(catalog, scope));
}

export async function classesIn(catalog: Catalog, scope: Scope): Promise<[name: string, count: number][]> {
  const counts = new Map<string, number>();
  for (const file of await recordsIn(catalog, scope)) {
    const name = classOf(catalog, file);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return inNaturalOrder([...counts], ([name]) => name);
}

async function candidatesOf(workspace: Workspace, source: GridSource, sheet: Sheet): Promise<Uint32Array> {
  if ('file' in source) return sheet.rows;
  const catalog = workspace.catalog(source.stack);
  const files = await recordsIn(catalog, source.scope);
  return source.className === undefined ? files : files.filter((file) => classOf(catalog, file) === source.className);
}

/** One selection stays on screen while the next is being found. */
const KEPT_SELECTIONS = 3;
const selections = new WeakMap<Sheet, Recent<Selection>>();

/**
 * The rows of a source that match a query. With `onGrowth` it searches anew and waits for the end;
 * without, it gives the latest such search as far as that has come.
 */
export async function select(
  workspace: Workspace,
  source: GridSource,
  query: string,
  job: Job,
  onGrowth?: (selection: Selection) => void,
): Promise<Selection> {
  const sheet = await sheetOf(workspace, source);
  const kept = selections.get(sheet) ?? new Recent<Selection>(KEPT_SELECTIONS);
  selections.set(sheet, kept);
  const key = JSON.stringify([source, query]);
  const latest = kept.peek(key);
  if (latest && !onGrowth) return latest;

  const parsed = parseQuery(query);
  const keys = parsed && 'scope' in source ? termsOf(parsed).map((term) => term.key) : [];
  await awaitNames(workspace, source.stack, keys, job);
  const selection = new Selection(sheet, await candidatesOf(workspace, source, sheet), parsed);
  const entry = kept.set(key, Promise.resolve(selection));
  try {
    await selection.find(job, () => onGrowth?.(selection));
  } catch (error) {
    kept.forget(key, entry);
    throw error;
  }
  return selection;
}
