import { UNWATCHED } from '../../model/job';
import { baseName, extensionOf } from '../../model/paths';
import { plural } from '../../model/wording';
import { Draft } from '../../workspace/edits/draft';
import { tidyPath } from '../../workspace/edits/naming';
import { rulesFor } from '../../workspace/importing/field-types';
import { type FieldEdit, fieldsToAdd, storedFields, withFieldEdit } from '../../workspace/importing/record-edits';
import { RecordImport } from '../../workspace/importing/record-import';
import { type TypeAnswers, type TypeQuestion, TypeQuestions } from '../../workspace/importing/type-questions';
import { labelRecords } from '../../workspace/links/labels';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';
import type { Edited } from './edits';
import type { FileAddress } from './files';
import type { StacksUpdate } from './stacks';
import { viewOf } from './views';

/** Commits a draft. It finds the records' names again before it answers, so that they do not vanish from the tree for a moment. */
export async function committed(workspace: Workspace, stack: Stack, draft: Draft, label: string): Promise<Edited> {
  const count = draft.commit(label);
  if (draft.catalog.labels) await labelRecords(stack, workspace.pool, UNWATCHED);
  return { stacks: viewOf(workspace), count, notes: draft.notes };
}

export async function editField(
  { stack: id, file: ref, ...edit }: FileAddress & FieldEdit,
  _call: Call,
  workspace: Workspace,
): Promise<StacksUpdate> {
  const stack = workspace.stack(id);
  const draft = new Draft(workspace, stack);
  const file = draft.catalog.fileOf(ref);
  const fields = await storedFields(workspace, draft.catalog, file);
  await draft.setRecord(file, withFieldEdit(workspace, draft.catalog, fields, edit), fields);
  const verb = edit.kind ? 'Add' : edit.text === undefined ? 'Remove' : 'Change';
  return committed(workspace, stack, draft, `${verb} ${edit.key} in ${baseName(draft.catalog.path(file))}`);
}

export function addableFields(
  { stack, file }: FileAddress,
  call: Call,
  workspace: Workspace,
): ReturnType<typeof fieldsToAdd> {
  const catalog = workspace.catalog(stack);
  return fieldsToAdd(workspace, catalog, catalog.fileOf(file), call);
}

export async function cloneRecord(
  input: FileAddress & { path: string },
  _call: Call,
  workspace: Workspace,
): Promise<StacksUpdate & { clone: FileRef }> {
  const stack = workspace.stack(input.stack);
  const draft = new Draft(workspace, stack);
  const typed = tidyPath(input.path);
  const { record } = rulesFor(workspace, draft.catalog).files.extensions;
  const path = extensionOf(typed) === record ? typed : `${typed}.${record}`;
  await draft.addRecord(path, await storedFields(workspace, draft.catalog, draft.catalog.fileOf(input.file)));
  const change = await committed(workspace, stack, draft, `Clone to ${baseName(path)}`);
  return { ...change, clone: stack.catalog.refOf(stack.catalog.find(path) as number) };
}

export interface ImportRequest {
  stack: number;
  /** Where the files go, unless their own paths have a `records` folder. */
  folder: string;
  files: Input[];
  answers?: TypeAnswers;
}

/** Changes nothing while there are `questions`: call again with their `answers`. */
export async function importFiles(
  { stack: id, folder, files, answers }: ImportRequest,
  call: Call,
  workspace: Workspace,
): Promise<{ questions: TypeQuestion[] } | Edited> {
  const stack = workspace.stack(id);
  const draft = new Draft(workspace, stack);
  const rules = rulesFor(workspace, draft.catalog).files;
  const isPlaced = (path: string): boolean =>
    extensionOf(path) === rules.extensions.template || rules.recordPath(path) !== undefined;
  const placed = files.map(({ path, source }) => ({ path: isPlaced(path) ? path : folder + path, source }));
  const questions = new TypeQuestions(answers);
  await new RecordImport(draft, workspace, call, questions).take(placed);
  return questions.open.length > 0
    ? { questions: questions.asked }
    : committed(workspace, stack, draft, `Import ${plural(files.length, 'file')}`);
}
