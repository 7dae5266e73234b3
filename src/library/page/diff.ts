import { type Bytes, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import type { CellChange } from '../../workspace/diff/cells';
import {
  awaitBoth,
  type Both,
  type Change,
  type Counts,
  countChanges,
  mapBoth,
  newFilesOf,
} from '../../workspace/diff/change';
import { type ChangeRow, changeRows } from '../../workspace/diff/change-tree';
import { compare } from '../../workspace/diff/compare';
import { type Aspect, FilePair } from '../../workspace/diff/details';
import { listEdits, revertEdits } from '../../workspace/diff/edits';
import type { FieldChange } from '../../workspace/diff/fields';
import { comparisonOf, type Filtered, filtered, keepComparison } from '../../workspace/diff/kept';
import type { Line, LineChanges } from '../../workspace/diff/lines';
import type { PictureChanges } from '../../workspace/diff/pixels';
import { type ByteChanges, compareBytes } from '../../workspace/diff/ranges';
import { labelChanges } from '../../workspace/diff/records';
import { type ReportFormat, writeReport } from '../../workspace/diff/report';
import { type ExportResult, exportFiles } from '../../workspace/export/export-files';
import { planExport } from '../../workspace/export/plan';
import { zipTarget } from '../../workspace/export/zip-target';
import { recoverNames } from '../../workspace/names/recover';
import { Recent } from '../../workspace/recent';
import type { Call } from '../../workspace/service';
import { BYTE_ORDER_MARK } from '../../workspace/sheets/output';
import { Catalog, type FileRef } from '../../workspace/stack/catalog';
import type { Workspace } from '../../workspace/workspace';
import type { Page, RowRange } from './tree';
import { type StackView, viewOf } from './views';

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

/** Two versions, each some layers of one stack by their ids from the bottom up; or a stack without and with its edits. */
export type DiffRequest = Both<number[]> | { editsOf: number };

const trees = new Recent<ChangeRow[]>(1);
const cellLists = new Recent<CellChange[]>(1);
const lineLists = new Recent<LineChanges>(1);

function pairAt({ comparison, change }: ChangeAddress, workspace: Workspace): FilePair {
  const { catalogs, changes } = comparisonOf(comparison);
  return new FilePair(catalogs, changes[change], workspace);
}

const pageOf = <Row>(all: readonly Row[], { start, count }: RowRange): Page<Row> => ({
  total: all.length,
  rows: all.slice(start, start + count),
});

export async function run(request: DiffRequest, call: Call, workspace: Workspace): Promise<Summary> {
  const stacks =
    'editsOf' in request
      ? { before: workspace.stack(request.editsOf), after: workspace.stack(request.editsOf) }
      : mapBoth(request, ([bottom]) => workspace.locate(bottom).stack);
  for (const stack of new Set([stacks.before, stacks.after])) await recoverNames(workspace, stack, call);
  const catalogOf = (ids: number[]): Catalog => new Catalog(ids.map((id) => workspace.locate(id).layer));
  const id = await keepComparison(JSON.stringify(request), stacks, async () => {
    const comparison =
      'editsOf' in request ? listEdits(stacks.after) : await compare(mapBoth(request, catalogOf), workspace.pool, call);
    await labelChanges(comparison, stacks, workspace.pool, call);
    call.signal.throwIfAborted();
    return comparison;
  });
  const { changes, unchanged } = comparisonOf(id);
  return { id, counts: countChanges(changes), unchanged };
}

/** Takes back one of a stack's edits, or all that a filter leaves. */
export function revert(
  input: { stack: number } & (ChangeAddress | Filtered),
  _call: Call,
  workspace: Workspace,
): { stacks: StackView[] } {
  const whole = comparisonOf(input.comparison);
  const some = 'change' in input ? { ...whole, changes: [whole.changes[input.change]] } : filtered(input);
  revertEdits(workspace, workspace.stack(input.stack), some);
  return { stacks: viewOf(workspace) };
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

export async function report(
  input: Filtered & { format: ReportFormat },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<void> {
  if (input.format === 'csv') await call.emit(utf8(BYTE_ORDER_MARK));
  for await (const text of writeReport(filtered(input), input.format, workspace, call)) await call.emit(utf8(text));
}

export async function exportZip(input: Filtered, call: Call<Bytes>, workspace: Workspace): Promise<ExportResult> {
  const { catalogs, changes } = filtered(input);
  const target = zipTarget(workspace.pool, call.emit);
  const plan = await planExport(catalogs.after, newFilesOf(changes), target.destination, call);
  return exportFiles(plan, target, workspace.pool, call);
}
