import { concerning } from '../../bytes/errors';
import { valuesText } from '../../model/field-text';
import { UNWATCHED } from '../../model/job';
import { baseName } from '../../model/paths';
import { plural } from '../../model/wording';
import { Draft } from '../../workspace/edits/draft';
import { type Operation, planBulkEdit } from '../../workspace/importing/bulk-edit';
import { planCsvImport } from '../../workspace/importing/csv';
import { FieldChanges } from '../../workspace/importing/field-changes';
import { labelRecords } from '../../workspace/links/labels';
import { checkAssetSize } from '../../workspace/preview/decode';
import { foldKey } from '../../workspace/query/keys';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import { loadTagTexts } from '../../workspace/tables/game-texts';
import { columnsOf } from '../../workspace/tables/selection';
import { type RecordSource, select, sheetOf } from '../../workspace/tables/sources';
import type { Workspace } from '../../workspace/workspace';
import type { Change } from './stacks';
import { viewOf } from './views';

const MAX_PREVIEWED = 200;

/** One cell, a column of a query's result, or whatever differs in a CSV. */
export type TableEdit = { stack: number } & (
  | { file: FileRef; operation: Operation }
  | { source: RecordSource; query: string; operation: Operation }
  | { csv: Input }
);

export interface EditPreview {
  recordCount: number;
  fieldCount: number;
  /** The first few. A field that is added has no `before`, and one that is removed no `after`. */
  changes: { path: string; key: string; before?: string; after?: string }[];
  notes: string[];
}

async function plan(edit: TableEdit, call: Call, workspace: Workspace): Promise<FieldChanges> {
  const catalog = workspace.catalog(edit.stack);
  const changes = new FieldChanges(workspace, catalog, call);
  if ('csv' in edit) {
    const columns = await columnsOf(await sheetOf(workspace, { stack: edit.stack, scope: { folder: '' } }), call);
    const keys = new Set(columns.map(({ name }) => foldKey(name)));
    try {
      const file = workspace.host.open(edit.csv.source);
      checkAssetSize(file.size);
      await planCsvImport(changes, await file.read(0, file.size), {
        keys,
        textOf: await loadTagTexts(workspace, edit.stack),
      });
    } catch (error) {
      throw concerning(edit.csv.path, error);
    }
  } else if ('file' in edit) {
    const files = Uint32Array.of(catalog.fileOf(edit.file));
    await changes.records.load(files, workspace.pool, call);
    await planBulkEdit(changes, files, edit.operation);
  } else {
    // A search of its own, since the one on screen may not have finished.
    const selection = await select(workspace, edit.source, edit.query, call, () => {});
    await planBulkEdit(changes, await selection.rows(), edit.operation);
  }
  return changes;
}

export async function previewEdit(edit: TableEdit, call: Call, workspace: Workspace): Promise<EditPreview> {
  const { byFile, catalog, notes } = await plan(edit, call, workspace);
  const all = [...byFile].flatMap(([file, changes]) => changes.map((change) => ({ file, ...change })));
  const changes = all.slice(0, MAX_PREVIEWED).map(({ file, before, after }) => ({
    path: catalog.path(file),
    key: (before ?? after)?.key ?? '',
    before: before && valuesText(before),
    after: after && valuesText(after),
  }));
  return { recordCount: byFile.size, fieldCount: all.length, changes, notes };
}

export async function applyEdit(
  edit: TableEdit,
  call: Call,
  workspace: Workspace,
): Promise<Change & { count: number }> {
  const stack = workspace.stack(edit.stack);
  const draft = new Draft(workspace, stack);
  const changes = await plan(edit, call, workspace);
  await changes.applyTo(draft);
  const count = draft.commit(
    'csv' in edit
      ? `Import ${baseName(edit.csv.path)}`
      : `Change ${edit.operation.key} in ${plural(changes.byFile.size, 'record')}`,
  );
  // Before the page looks, so that the name column does not blink.
  if (draft.catalog.labels) await labelRecords(stack, workspace.pool, UNWATCHED);
  return { stacks: viewOf(workspace), count };
}
