import { type Bytes, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import type { Spelling } from '../../model/paths';
import type { CellChange } from '../../workspace/diff/cells';
import {
  awaitBoth,
  type Both,
  type Change,
  type Counts,
  countChanges,
  mapBoth,
  SIDES,
} from '../../workspace/diff/change';
import { type ChangeRow, changeRows } from '../../workspace/diff/change-tree';
import { type Aspect, FilePair } from '../../workspace/diff/details';
import { revertEdits } from '../../workspace/diff/edits';
import type { FieldChange } from '../../workspace/diff/fields';
import type { Line } from '../../workspace/diff/lines';
import type { PictureChanges } from '../../workspace/diff/pixels';
import { type ByteChanges, compareBytes } from '../../workspace/diff/ranges';
import { type ReportFormat, writeReport } from '../../workspace/diff/report';
import { type ExportResult } from '../../workspace/export/export-files';
import { zipTarget } from '../../workspace/export/zip-target';
import type { Call } from '../../workspace/service';
import { BYTE_ORDER_MARK } from '../../workspace/sheets/output';
import { type FileRef } from '../../workspace/stack/catalog';
import type { Layer } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import { compareEdits, compareStacks, exportChanges } from '../diff';
import { type Filtered, ShownDiff } from './shown-diff';
import type { Page, RowRange } from './tree';
import { type StackView, viewOf } from './views';

export interface DiffSummary {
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

const shownIn = (workspace: Workspace): ShownDiff => workspace.stateOf(ShownDiff);

function pairAt({ comparison, change }: ChangeAddress, workspace: Workspace): FilePair {
  const { catalogs, changes } = shownIn(workspace).comparison(comparison);
  return new FilePair(catalogs, changes[change], workspace);
}

const pageOf = <Row>(all: readonly Row[], { start, count }: RowRange): Page<Row> => ({
  total: all.length,
  rows: all.slice(start, start + count),
});

/** Compares again only for another request, or after a change to its stacks. */
export async function run(request: DiffRequest, call: Call, workspace: Workspace): Promise<DiffSummary> {
  const stacks =
    'editsOf' in request
      ? { before: workspace.stack(request.editsOf), after: workspace.stack(request.editsOf) }
      : mapBoth(request, ([bottom]) => workspace.locate(bottom).stack);
  const layersOf = (ids: number[]): Layer[] => ids.map((id) => workspace.locate(id).layer);
  const key = JSON.stringify(request);
  let { latest } = shownIn(workspace);
  if (latest?.request !== key || SIDES.some((side) => latest?.comparison.madeFrom[side] !== stacks[side].catalog)) {
    const comparison =
      'editsOf' in request
        ? await compareEdits(workspace, stacks.after, call)
        : await compareStacks(workspace, stacks, call, mapBoth(request, layersOf));
    latest = { id: workspace.nextId(), request: key, comparison };
    shownIn(workspace).latest = latest;
  }
  const { changes, unchanged } = latest.comparison;
  return { id: latest.id, counts: countChanges(changes), unchanged };
}

/** Takes back one of a stack's edits, or all that a filter leaves. */
export function revert(
  input: { stack: number } & (ChangeAddress | Filtered),
  _call: Call,
  workspace: Workspace,
): { stacks: StackView[] } {
  const whole = shownIn(workspace).comparison(input.comparison);
  const some =
    'change' in input ? { ...whole, changes: [whole.changes[input.change]] } : shownIn(workspace).filtered(input);
  revertEdits(workspace, workspace.stack(input.stack), some);
  return { stacks: viewOf(workspace) };
}

export async function rows(
  input: Filtered & RowRange & { closed: string[] },
  _call: Call,
  workspace: Workspace,
): Promise<Page<ChangeRow>> {
  const { comparison, filter, closed } = input;
  const key = JSON.stringify([comparison, filter, closed]);
  return pageOf(
    await shownIn(workspace).trees.get(key, async () =>
      changeRows(shownIn(workspace).comparison(comparison).changes, filter, new Set(closed)),
    ),
    input,
  );
}

export function details({ comparison, change }: ChangeAddress, _call: Call, workspace: Workspace): ChangeDetails {
  const { catalogs, changes } = shownIn(workspace).comparison(comparison);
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
    await shownIn(workspace).cells.get(`${input.comparison} ${input.change}`, () => pairAt(input, workspace).cells()),
    input,
  );
}

export async function lines(
  input: ChangeAddress & RowRange,
  _call: Call,
  workspace: Workspace,
): Promise<Page<Line> & { isCoarse: boolean }> {
  // Later pages wait for the same work, so the first one's cancel must not end it.
  const found = await shownIn(workspace).lines.get(`${input.comparison} ${input.change}`, () =>
    pairAt(input, workspace).lines(UNWATCHED),
  );
  return { ...pageOf(found.lines, input), isCoarse: found.isCoarse };
}

export const pictures = (
  input: ChangeAddress & { frame?: number },
  call: Call,
  workspace: Workspace,
): Promise<PictureChanges> => pairAt(input, workspace).pictures(call, input.frame);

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
  input: Filtered & { format: ReportFormat; leaveOut?: string[] },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<void> {
  if (input.format === 'csv') await call.emit(utf8(BYTE_ORDER_MARK));
  for await (const text of writeReport(
    shownIn(workspace).filtered(input),
    input.format,
    workspace,
    call,
    input.leaveOut,
  ))
    await call.emit(utf8(text));
}

export const exportZip = (
  input: Filtered & { spelling?: Spelling },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<ExportResult> =>
  exportChanges(
    workspace,
    shownIn(workspace).filtered(input),
    zipTarget(workspace.pool, call.emit),
    call,
    input.spelling,
  );
