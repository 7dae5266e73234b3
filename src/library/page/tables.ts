import { type Bytes, utf8 } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import type { Job } from '../../model/job';
import type { Cell } from '../../model/shapes/table';
import { readingOf } from '../../workspace/decode/decode';
import { withFewDefaults } from '../../workspace/grid/default-columns';
import { awaitNames, withTagsAsText, withTextColumns } from '../../workspace/grid/game-texts';
import { classesIn, type GridSource, type RecordSource, select, sheetOf } from '../../workspace/grid/sources';
import { type CellLink, linkFinder } from '../../workspace/grid/table-links';
import { type Mistake, QueryError } from '../../workspace/query/query';
import { heldRecordsOf } from '../../workspace/records/held-records';
import { RecordSheet } from '../../workspace/records/record-sheet';
import type { Call } from '../../workspace/service';
import { suggestionsFor } from '../../workspace/sheets/complete';
import { type Distribution, distributionOf, type ValueCount } from '../../workspace/sheets/distribution';
import { markupTable, type TableMarkup } from '../../workspace/sheets/markup';
import { BYTE_ORDER_MARK, formatRows, type OutputFormat } from '../../workspace/sheets/output';
import type { Selection } from '../../workspace/sheets/selection';
import { boolText, type CellReader, type ColumnSummary, cellValues, type Sheet } from '../../workspace/sheets/sheet';
import type { Sort } from '../../workspace/sheets/sort';
import { TableSheet } from '../../workspace/sheets/table-sheet';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Workspace } from '../../workspace/workspace';
import type { Page, RowRange } from './tree';

export { applyEdit, previewEdit } from './table-edits';

/** Drawing the rows found so far takes a core from the search, so a short search shows only its result. */
const SUMMARY_INTERVAL_MS = 500;

export interface GridRequest {
  source: GridSource;
  query: string;
}

export interface SortedRequest extends GridRequest {
  sort?: Sort;
  /** Sorting and saving go by the texts that tags stand for. */
  tagsAsText?: boolean;
}

export interface GridSummary {
  rowCount: number;
  /** How many rows the query was put to. */
  candidateCount: number;
  unreadableCount: number;
  isComplete: boolean;
  columns: ColumnSummary[];
  /** The columns that say which row it is. */
  naming: readonly string[];
  isEditable: boolean;
}

const summarize = (selection: Selection, isEditable: boolean, columns: ColumnSummary[]): GridSummary => ({
  isEditable,
  rowCount: selection.count,
  candidateCount: selection.candidates.length,
  unreadableCount: selection.unreadable.length,
  isComplete: selection.isComplete,
  columns,
  naming: selection.sheet.naming,
});

/** Several times a game with all its expansions. A larger database takes up memory only once it is queried. */
const MAX_UNPACKED_UNASKED = 512 * MiB;

export async function unpackAhead(stack: number, call: Call, workspace: Workspace): Promise<void> {
  const catalog = workspace.catalog(stack);
  const records = heldRecordsOf(catalog);
  if (catalog.totalSize(records.files) <= MAX_UNPACKED_UNASKED) await records.load(records.files, workspace.pool, call);
}

/** Emits what has been found so far, whose cells can be asked for at once. */
export async function run(
  { source, query }: GridRequest,
  call: Call<GridSummary>,
  workspace: Workspace,
): Promise<GridSummary | { mistake: Mistake }> {
  const catalog = workspace.catalog(source.stack);
  const reading = 'file' in source && (await readingOf(catalog, catalog.fileOf(source.file), workspace.host));
  const isEditable = !reading || 'editTable' in reading;
  const rules = 'scope' in source ? workspace.stack(source.stack).game.recordRules : undefined;
  const groups = await rules?.loadFieldGroups();
  const columnsOf = (selection: Selection): ColumnSummary[] =>
    rules && groups ? withFewDefaults(selection, groups, rules.files.templateKey) : selection.columns();
  let dueAt = performance.now() + SUMMARY_INTERVAL_MS;
  const report = (selection: Selection): void => {
    if (selection.count === 0 || performance.now() < dueAt) return;
    // The search does not wait for the page, and goes on if the page has lost interest.
    call.emit(summarize(selection, isEditable, columnsOf(selection))).catch(() => {});
    dueAt = performance.now() + SUMMARY_INTERVAL_MS;
  };
  try {
    const selection = await select(workspace, source, query, call, report);
    // The rows are put in order while the page draws the head of the grid.
    setTimeout(() => selection.rows());
    return summarize(selection, isEditable, columnsOf(selection));
  } catch (error) {
    if (error instanceof QueryError) return { mistake: error.mistake };
    throw error;
  }
}

async function sortedRows(
  { source, query, sort, tagsAsText }: SortedRequest,
  job: Job,
  workspace: Workspace,
): Promise<{ sheet: Sheet; shown: CellReader; rows: Uint32Array }> {
  const selection = await select(workspace, source, query, job);
  const { sheet } = selection;
  const shown = tagsAsText ? await withTagsAsText(workspace, source.stack, sheet) : sheet;
  return { sheet, shown, rows: await selection.rows(sort, shown) };
}

/** Those of `ids` that the query matches. */
export async function matching(
  { source, query, ids }: GridRequest & { ids: readonly number[] },
  call: Call,
  workspace: Workspace,
): Promise<number[]> {
  const { matches } = await select(workspace, source, query, call);
  return ids.filter((id) => matches.includes(id));
}

export interface GridRow {
  /** The same for a row whatever the query and the order. */
  id: number;
  /** Set for a record. */
  ref?: FileRef;
  cells: Cell[];
  /** For a table: the files that its cells name. */
  links?: (CellLink | undefined)[];
}

export interface GridBlock extends SortedRequest, RowRange {
  columns: string[];
}

export async function rows(block: GridBlock, call: Call, workspace: Workspace): Promise<Page<GridRow>> {
  const { sheet, rows } = await sortedRows(block, call, workspace);
  const ids = rows.subarray(block.start, block.start + block.count);
  const findLinks =
    'file' in block.source && sheet instanceof TableSheet
      ? linkFinder(workspace, block.source, sheet, block.columns)
      : undefined;
  const read = sheet.read(ids, block.columns).map(async (cells, index) => {
    const id = ids[index];
    return {
      id,
      cells,
      ref: sheet instanceof RecordSheet ? sheet.catalog.refOf(id) : undefined,
      links: await findLinks?.(cells),
    };
  });
  return { total: rows.length, rows: await Promise.all(read) };
}

/** Emits a block as a file holds it or, as `tsv`, as the clipboard does. Gives the number of cells that it guarded. */
export async function write(
  block: GridBlock & { format: OutputFormat; withHeader: boolean },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<number> {
  const { sheet, shown, rows } = await sortedRows(block, call, workspace);
  const ids = rows.subarray(block.start, block.start + block.count);
  const { reader, columns } =
    block.format === 'csv' && sheet instanceof RecordSheet
      ? await withTextColumns(sheet, shown, ids, block.columns, call)
      : { reader: shown, columns: block.columns };
  if (block.format === 'csv') await call.emit(utf8(BYTE_ORDER_MARK));
  let written = 0;
  let guardedCount = 0;
  for (const { text, rowsDone, guarded } of formatRows(reader, ids, columns, block.format, block.withHeader)) {
    call.signal.throwIfAborted();
    const bytes = utf8(text);
    written += bytes.length;
    guardedCount = guarded;
    await call.emit(bytes);
    // The rows to come are taken to be as long as those so far.
    if (rowsDone > 0) call.progress(written, Math.round((written * ids.length) / rowsDone));
  }
  return guardedCount;
}

/** A block as a table to post, with the values as the grid shows them. */
export async function markup(
  block: GridBlock & { markup: TableMarkup; bools: string[] },
  call: Call,
  workspace: Workspace,
): Promise<string> {
  const { shown, rows } = await sortedRows(block, call, workspace);
  const isBool = block.columns.map((name) => block.bools.includes(name));
  const cells = shown
    .read(rows.subarray(block.start, block.start + block.count), block.columns)
    .map((row) => row.map((cell, at) => (isBool[at] ? cellValues(cell).map(boolText) : cell)));
  return markupTable(block.columns, cells, block.markup);
}

export async function distribution(
  { source, query, column }: GridRequest & { column: string },
  call: Call,
  workspace: Workspace,
): Promise<Distribution> {
  const { sheet, matches } = await select(workspace, source, query, call);
  return distributionOf(sheet, matches, column);
}

export interface RowComparison {
  /** What each row is called. */
  titles: Cell[];
  /** Each key that some of the rows have, with a cell for every row. */
  lines: { key: string; isBool?: boolean; cells: Cell[] }[];
}

export async function compare(
  { source, ids }: { source: GridSource; ids: readonly number[] },
  call: Call,
  workspace: Workspace,
): Promise<RowComparison> {
  const sheet = await sheetOf(workspace, source);
  const summarizer = sheet.summarizer();
  await sheet.load(Uint32Array.from(ids), call, (batch) => summarizer.add(batch));
  const columns = summarizer.columns();
  const keys = columns.map(({ name }) => name);
  const read = sheet.read(ids, keys);
  const [titles, ...lines] = keys.map((key, column) => ({
    key,
    isBool: columns[column].isBool,
    cells: read.map((cells) => cells[column]),
  }));
  return { titles: titles.cells, lines: lines.filter(({ cells }) => cells.some((cell) => cell !== null)) };
}

export async function complete(
  { source, ...word }: { source: GridSource; key?: string; text: string },
  call: Call,
  workspace: Workspace,
): Promise<ValueCount[]> {
  if (word.key && 'scope' in source) await awaitNames(workspace, source.stack, [word.key], call);
  return suggestionsFor(await sheetOf(workspace, source), word, call);
}

export function classes(
  { stack, scope }: RecordSource,
  _call: Call,
  workspace: Workspace,
): Promise<[name: string, count: number][]> {
  return classesIn(workspace.catalog(stack), scope);
}
