import { concerning } from '../../bytes/errors';
import { valuesText } from '../../model/field-text';
import { baseName } from '../../model/paths';
import { plural } from '../../model/wording';
import { checkAssetSize } from '../../workspace/decode/context';
import { Draft } from '../../workspace/edits/draft';
import { loadTagTexts, withTagsAsText } from '../../workspace/grid/game-texts';
import { type GridSource, select, type TableSource } from '../../workspace/grid/sources';
import { type BulkOperation, planBulkEdit } from '../../workspace/importing/bulk-edit';
import type { TextOf } from '../../workspace/importing/cell-import';
import { planCsvImport } from '../../workspace/importing/csv';
import { FieldChanges } from '../../workspace/importing/field-changes';
import { type Paste, planPaste } from '../../workspace/importing/paste';
import { RecordEditor } from '../../workspace/importing/record-editor';
import { TableEditor } from '../../workspace/importing/table-editor';
import { checkChoices } from '../../workspace/importing/templates';
import { type TypeAnswers, type TypeQuestion, TypeQuestions } from '../../workspace/importing/type-questions';
import type { Call } from '../../workspace/service';
import type { Sort } from '../../workspace/sheets/sort';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import type { Edited } from './edits';
import { committed } from './importing';

const MAX_PREVIEWED = 200;

/** Rows by their place in a query's result, as it is sorted on screen. */
interface ShownRows {
  query: string;
  sort?: Sort;
  tagsAsText?: boolean;
  start: number;
}

/** One cell, a column of a query's result, pasted cells, whole rows, or whatever differs in a CSV. */
export type TableEdit = { stack: number; answers?: TypeAnswers } & (
  | { file: FileRef; operation: BulkOperation }
  | { source: TableSource; row: number | 'new'; operation: BulkOperation }
  | { source: GridSource; query: string; operation: BulkOperation }
  | ({ source: GridSource; paste: Paste } & ShownRows)
  | ({ source: TableSource; action: 'clone' | 'delete'; count: number } & ShownRows)
  | { source?: GridSource; csv: Input; templates: Input[] }
);

export interface EditPreview {
  /** The rows that have a change, new ones included. */
  recordCount: number;
  addedCount: number;
  fieldCount: number;
  /** The first few. A field that is added has no `before`, and one that is removed no `after`. */
  changes: { path: string; key: string; before?: string; after?: string }[];
  notes: string[];
  questions: TypeQuestion[];
  /** False while one of the questions needs an answer. */
  isComplete: boolean;
}

interface Plan {
  changes: FieldChanges<RecordEditor | TableEditor>;
  questions: TypeQuestions;
}

async function plan(edit: TableEdit, call: Call, workspace: Workspace): Promise<Plan> {
  const catalog = workspace.catalog(edit.stack);
  const questions = new TypeQuestions(edit.answers);
  const table = 'source' in edit && edit.source && 'file' in edit.source ? edit.source : undefined;
  const editor = table
    ? await TableEditor.of(catalog, catalog.fileOf(table.file), workspace.host, table.settings)
    : new RecordEditor(workspace, catalog, call, questions);
  const changes = new FieldChanges(editor);
  const loadTexts = async (): Promise<TextOf> => (table ? String : loadTagTexts(workspace, edit.stack));
  const rowsOf = async ({
    source,
    query,
    sort,
    tagsAsText,
  }: { source: GridSource } & Omit<ShownRows, 'start'>): Promise<Uint32Array> => {
    // A search of its own, since the one on screen may not have finished.
    const selection = await select(workspace, source, query, call, () => {});
    return selection.rows(sort, tagsAsText ? await withTagsAsText(workspace, edit.stack, selection.sheet) : undefined);
  };

  if ('csv' in edit) {
    if (editor instanceof RecordEditor) editor.types.give(edit.templates);
    try {
      const file = workspace.host.open(edit.csv.source);
      checkAssetSize(file.size);
      await planCsvImport(changes, await file.read(0, file.size), await loadTexts(), call);
    } catch (error) {
      throw concerning(edit.csv.path, error);
    }
  } else if ('file' in edit) {
    const files = Uint32Array.of(catalog.fileOf(edit.file));
    await editor.sheet.load(files, call);
    await planBulkEdit(changes, files, edit.operation);
  } else if ('paste' in edit) {
    await planPaste(changes, (await rowsOf(edit)).subarray(edit.start), edit.paste, await loadTexts(), call);
  } else if ('row' in edit) {
    await planBulkEdit(changes, [edit.row === 'new' ? (editor as TableEditor).addRow() : edit.row], edit.operation);
  } else if ('action' in edit) {
    for (const row of (await rowsOf(edit)).subarray(edit.start, edit.start + edit.count)) {
      if (edit.action === 'clone') (editor as TableEditor).addRow(row);
      else (editor as TableEditor).removed.add(row);
    }
  } else await planBulkEdit(changes, await rowsOf(edit), edit.operation);
  if (!table) await checkChoices(workspace, workspace.stack(edit.stack), changes);
  return { changes, questions };
}

export async function previewEdit(edit: TableEdit, call: Call, workspace: Workspace): Promise<EditPreview> {
  const { changes: planned, questions } = await plan(edit, call, workspace);
  const { byRow, notes, editor } = planned;
  // Only a table's format can tell what it holds, so the edit is tried on a draft that is then dropped.
  if (editor instanceof TableEditor) await planned.applyTo(new Draft(workspace, workspace.stack(edit.stack)));
  const all = [...byRow].flatMap(([row, changes]) => changes.map((change) => ({ row, ...change })));
  const changes = all.slice(0, MAX_PREVIEWED).map(({ row, before, after }) => ({
    path: planned.nameOf(row),
    key: (before ?? after)?.key ?? '',
    before: before && valuesText(before),
    after: after && valuesText(after),
  }));
  return {
    recordCount: byRow.size,
    addedCount: editor instanceof TableEditor ? editor.added.length : 0,
    fieldCount: all.length,
    changes,
    notes,
    questions: questions.asked,
    isComplete: questions.open.length === 0,
  };
}

function labelOf(edit: TableEdit, { byRow, editor }: FieldChanges): string {
  if ('csv' in edit) return `Import ${baseName(edit.csv.path)}`;
  if ('action' in edit) return `${edit.action === 'clone' ? 'Clone' : 'Delete'} ${plural(edit.count, 'row')}`;
  if ('row' in edit && edit.row === 'new') return 'Add a row';
  return `${'paste' in edit ? 'Paste into' : `Change ${edit.operation.key} in`} ${plural(byRow.size, editor.rowNoun)}`;
}

/**
 * Changes nothing, and gives nothing, while a type has to be asked for. The preview has the questions.
 * `rowCount` is the number of rows whose cells have changed.
 */
export async function applyEdit(
  edit: TableEdit,
  call: Call,
  workspace: Workspace,
): Promise<(Edited & { rowCount: number }) | undefined> {
  const stack = workspace.stack(edit.stack);
  const draft = new Draft(workspace, stack);
  const { changes, questions } = await plan(edit, call, workspace);
  if (questions.open.length > 0) return undefined;
  await changes.applyTo(draft);
  if ('paste' in edit) draft.notes.push(...changes.notes);
  return { ...(await committed(workspace, stack, draft, labelOf(edit, changes))), rowCount: changes.byRow.size };
}
