import { type Bytes, utf8 } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import { UNWATCHED } from '../../model/job';
import type { CellChange } from '../../workspace/diff/cells';
import {
  awaitBoth,
  type Both,
  type Change,
  type Comparison,
  type Counts,
  countChanges,
  mapBoth,
  newFilesOf,
} from '../../workspace/diff/change';
import { type ChangeFilter, type ChangeRow, changeRows, filterChanges } from '../../workspace/diff/change-tree';
import { compare } from '../../workspace/diff/compare';
import { type Aspect, FilePair } from '../../workspace/diff/details';
import type { FieldChange } from '../../workspace/diff/fields';
import type { Line, LineChanges } from '../../workspace/diff/lines';
import type { PictureChanges } from '../../workspace/diff/pixels';
import { type ByteChanges, compareBytes } from '../../workspace/diff/ranges';
import { labelChanges } from '../../workspace/diff/records';
import { type ReportFormat, writeReport } from '../../workspace/diff/report';
import { type ExportResult, exportFiles, planExport } from '../../workspace/export/export-files';
import { zipTarget } from '../../workspace/export/zip-target';
import { recoverNames } from '../../workspace/names/recover';
import { Recent } from '../../workspace/recent';
import type { Call } from '../../workspace/service';
import { Catalog, type FileRef } from '../../workspace/stack/catalog';
import { BYTE_ORDER_MARK } from '../../workspace/tables/output';
import type { Workspace } from '../../workspace/workspace';
import type { Page, RowRange } from './tree';

export interface Summary {
  id: number;
  counts: Counts;
  unchanged: number;
}

/** One change of a comparison. */
export interface ChangeAddress {
  comparison: number;
  change: number;
}

export interface ChangeDetails extends Change {
  refs: Both<FileRef | undefined>;
}

interface Filtered {
  comparison: number;
  filter: ChangeFilter;
}

/** The last comparison, which the page pages through. It holds while the stacks that it was made from are unchanged. */
let latest: { id: number; request: string; madeFrom: Both<Catalog>; comparison: Comparison } | undefined;
let lastId = 0;
const trees = new Recent<ChangeRow[]>(1);
const cellLists = new Recent<CellChange[]>(1);
const lineLists = new Recent<LineChanges>(1);

function comparisonOf(id: number): Comparison {
  if (latest?.id !== id) throw invalid('this comparison has been replaced by another');
  return latest.comparison;
}

function pairAt({ comparison, change }: ChangeAddress, workspace: Workspace): FilePair {
  const { catalogs, changes } = comparisonOf(comparison);
  return new FilePair(catalogs, changes[change], workspace);
}

const pageOf = <Row>(all: readonly Row[], { start, count }: RowRange): Page<Row> => ({
  total: all.length,
  rows: all.slice(start, start + count),
});

/** Each version is some layers of one stack, by their ids, the bottom one first. */
export async function run(versions: Both<number[]>, call: Call, workspace: Workspace): Promise<Summary> {
  const stacks = mapBoth(versions, ([bottom]) => workspace.locate(bottom).stack);
  for (const stack of new Set([stacks.before, stacks.after])) await recoverNames(workspace, stack, call);
  const request = JSON.stringify(versions);
  const madeFrom = mapBoth(stacks, ({ catalog }) => catalog);
  if (
    latest?.request !== request ||
    latest.madeFrom.before !== madeFrom.before ||
    latest.madeFrom.after !== madeFrom.after
  ) {
    const catalogs = mapBoth(versions, (ids) => new Catalog(ids.map((id) => workspace.locate(id).layer)));
    const comparison = await compare(catalogs, workspace.pool, call);
    await labelChanges(comparison, stacks, workspace.pool, call);
    call.signal.throwIfAborted();
    latest = { id: ++lastId, request, madeFrom, comparison };
  }
  return { id: latest.id, counts: countChanges(latest.comparison.changes), unchanged: latest.comparison.unchanged };
}

export async function rows(input: Filtered & RowRange & { closed: string[] }): Promise<Page<ChangeRow>> {
  const { comparison, filter, closed } = input;
  const key = JSON.stringify([comparison, filter, closed]);
  return pageOf(
    await trees.get(key, async () => changeRows(comparisonOf(comparison).changes, filter, new Set(closed))),
    input,
  );
}

export function details({ comparison, change }: ChangeAddress): ChangeDetails {
  const { catalogs, changes } = comparisonOf(comparison);
  const refs = mapBoth(catalogs, (catalog, side) => {
    const file = changes[change][side];
    return file === undefined ? undefined : catalog.refOf(file);
  });
  return { ...changes[change], refs };
}

export const aspects = (address: ChangeAddress, _call: Call, workspace: Workspace): Promise<Aspect[]> =>
  pairAt(address, workspace).aspects();

export const fields = (address: ChangeAddress, _call: Call, workspace: Workspace): Promise<FieldChange[]> =>
  pairAt(address, workspace).fields();

export async function cells(
  input: ChangeAddress & RowRange,
  _call: Call,
  workspace: Workspace,
): Promise<Page<CellChange>> {
  return pageOf(
    await cellLists.get(`${input.comparison} ${input.change}`, () => pairAt(input, workspace).cells()),
    input,
  );
}

export async function lines(
  input: ChangeAddress & RowRange,
  _call: Call,
  workspace: Workspace,
): Promise<Page<Line> & { isCoarse: boolean }> {
  // Later pages wait for the same work, so the first one's cancel must not end it.
  const found = await lineLists.get(`${input.comparison} ${input.change}`, () =>
    pairAt(input, workspace).lines(UNWATCHED),
  );
  return { ...pageOf(found.lines, input), isCoarse: found.isCoarse };
}

export const pictures = (
  input: ChangeAddress & { frame?: number },
  _call: Call,
  workspace: Workspace,
): Promise<PictureChanges> => pairAt(input, workspace).pictures(input.frame);

export async function ranges(address: ChangeAddress, call: Call, workspace: Workspace): Promise<ByteChanges> {
  return compareBytes(await pairAt(address, workspace).sources(), call);
}

export async function bytes(
  input: ChangeAddress & { offset: number; length: number },
  _call: Call,
  workspace: Workspace,
): Promise<Both<Bytes>> {
  const sources = await pairAt(input, workspace).sources();
  return awaitBoth(mapBoth(sources, async (source) => (await source.read(input.offset, input.length)).slice()));
}

function filtered({ comparison, filter }: Filtered): Comparison {
  const whole = comparisonOf(comparison);
  return { ...whole, changes: filterChanges(whole.changes, filter).map((index) => whole.changes[index]) };
}

export async function report(
  input: Filtered & { format: ReportFormat },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<void> {
  if (input.format === 'csv') await call.emit(utf8(BYTE_ORDER_MARK));
  for await (const text of writeReport(filtered(input), input.format, workspace, call)) await call.emit(utf8(text));
}

export function exportZip(input: Filtered, call: Call<Bytes>, workspace: Workspace): Promise<ExportResult> {
  const { catalogs, changes } = filtered(input);
  const target = zipTarget(workspace.pool, call.emit);
  return exportFiles(
    planExport(catalogs.after, newFilesOf(changes), target.destination, {}),
    target,
    workspace.pool,
    call,
  );
}
