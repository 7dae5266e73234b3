import { concerning } from '../../bytes/errors';
import { valuesText } from '../../model/field-text';
import { baseName } from '../../model/paths';
import { plural } from '../../model/wording';
import { checkAssetSize } from '../../workspace/decode/context';
import { Draft } from '../../workspace/edits/draft';
import { loadTagTexts } from '../../workspace/grid/game-texts';
import { type RecordSource, select } from '../../workspace/grid/sources';
import { type BulkOperation, planBulkEdit } from '../../workspace/importing/bulk-edit';
import { planCsvImport } from '../../workspace/importing/csv';
import { FieldChanges } from '../../workspace/importing/field-changes';
import { RecordEditor } from '../../workspace/importing/record-editor';
import { type TypeAnswers, type TypeQuestion, TypeQuestions } from '../../workspace/importing/type-questions';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';
import type { Edited } from './edits';
import { committed } from './importing';

const MAX_PREVIEWED = 200;

/** One cell, a column of a query's result, or whatever differs in a CSV. */
export type TableEdit = { stack: number; answers?: TypeAnswers } & (
  | { file: FileRef; operation: BulkOperation }
  | { source: RecordSource; query: string; operation: BulkOperation }
  | { csv: Input; templates: Input[] }
);

export interface EditPreview {
  recordCount: number;
  fieldCount: number;
  /** The first few. A field that is added has no `before`, and one that is removed no `after`. */
  changes: { path: string; key: string; before?: string; after?: string }[];
  notes: string[];
  questions: TypeQuestion[];
  /** False while one of the questions needs an answer. */
  isComplete: boolean;
}

async function plan(edit: TableEdit, call: Call, workspace: Workspace): Promise<FieldChanges<RecordEditor>> {
  const catalog = workspace.catalog(edit.stack);
  const editor = new RecordEditor(workspace, catalog, call, new TypeQuestions(edit.answers));
  const changes = new FieldChanges(editor);
  if ('csv' in edit) {
    editor.types.give(edit.templates);
    try {
      const file = workspace.host.open(edit.csv.source);
      checkAssetSize(file.size);
      await planCsvImport(changes, await file.read(0, file.size), await loadTagTexts(workspace, edit.stack), call);
    } catch (error) {
      throw concerning(edit.csv.path, error);
    }
  } else if ('file' in edit) {
    const files = Uint32Array.of(catalog.fileOf(edit.file));
    await editor.sheet.load(files, call);
    await planBulkEdit(changes, files, edit.operation);
  } else {
    // A search of its own, since the one on screen may not have finished.
    const selection = await select(workspace, edit.source, edit.query, call, () => {});
    await planBulkEdit(changes, await selection.rows(), edit.operation);
  }
  return changes;
}

export async function previewEdit(edit: TableEdit, call: Call, workspace: Workspace): Promise<EditPreview> {
  const planned = await plan(edit, call, workspace);
  const {
    byRow,
    notes,
    editor: { questions },
  } = planned;
  const all = [...byRow].flatMap(([file, changes]) => changes.map((change) => ({ file, ...change })));
  const changes = all.slice(0, MAX_PREVIEWED).map(({ file, before, after }) => ({
    path: planned.nameOf(file),
    key: (before ?? after)?.key ?? '',
    before: before && valuesText(before),
    after: after && valuesText(after),
  }));
  return {
    recordCount: byRow.size,
    fieldCount: all.length,
    changes,
    notes,
    questions: questions.asked,
    isComplete: questions.open.length === 0,
  };
}

/** Changes nothing, and gives nothing, while a type has to be asked for. The preview has the questions. */
export async function applyEdit(edit: TableEdit, call: Call, workspace: Workspace): Promise<Edited | undefined> {
  const stack = workspace.stack(edit.stack);
  const draft = new Draft(workspace, stack);
  const changes = await plan(edit, call, workspace);
  if (changes.editor.questions.open.length > 0) return undefined;
  await changes.applyTo(draft);
  const label =
    'csv' in edit
      ? `Import ${baseName(edit.csv.path)}`
      : `Change ${edit.operation.key} in ${plural(changes.byRow.size, 'record')}`;
  return committed(workspace, stack, draft, label);
}
