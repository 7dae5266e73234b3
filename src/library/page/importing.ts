import { GAMES } from '../../games';
import type { FieldGroups } from '../../model/field-groups';
import { UNWATCHED } from '../../model/job';
import { baseName, extensionOf } from '../../model/paths';
import { type Field, firstText } from '../../model/records';
import type { TemplateField } from '../../model/templates';
import { plural } from '../../model/wording';
import { Draft } from '../../workspace/edits/draft';
import { tidyPath } from '../../workspace/edits/naming';
import { rulesFor } from '../../workspace/importing/field-types';
import { type FieldEdit, fieldsToAdd, storedFields, withFieldEdit } from '../../workspace/importing/record-edits';
import { RecordImport } from '../../workspace/importing/record-import';
import { setTagText, unusedTag } from '../../workspace/importing/tag-edits';
import {
  checkChoice,
  completePath,
  fieldsFromTemplate,
  templateIds,
  templateNamed,
} from '../../workspace/importing/templates';
import { type TypeAnswers, type TypeQuestion, TypeQuestions } from '../../workspace/importing/type-questions';
import { labelRecords } from '../../workspace/links/labels';
import { tagsOf } from '../../workspace/links/tags';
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
): Promise<StacksUpdate & { file: FileRef }> {
  const stack = workspace.stack(id);
  const draft = new Draft(workspace, stack);
  const file = draft.catalog.fileOf(ref);
  const fields = await storedFields(workspace, draft.catalog, file);
  const rules = rulesFor(workspace, draft.catalog).files;
  if (edit.mayExist && fields.some(({ key }) => key === edit.key)) edit.kind = undefined;
  if (edit.markup !== undefined) {
    edit.text = edit.text?.trim() || (await unusedTag(workspace, stack, draft.catalog.path(file), edit.key));
    await setTagText(draft, workspace, stack, edit.text, edit.markup.trimEnd());
  }
  const edited = withFieldEdit(workspace, draft.catalog, fields, edit);
  const [before, after] = [fields, edited].map((some) => some.find(({ key }) => key === edit.key));
  if (after && !edit.isOther)
    checkChoice(await templateNamed(workspace, stack, firstText(fields, rules.templateKey)), after, before);
  await draft.setRecord(file, edited, fields);
  const verb = edit.kind ? 'Add' : edit.text === undefined ? 'Remove' : 'Change';
  const path = draft.catalog.path(file);
  const change = await committed(workspace, stack, draft, `${verb} ${edit.key} in ${baseName(path)}`);
  // A record of the game has become a copy in the mod.
  const now = draft.catalog.isShown(file) ? stack.catalog.find(path) : undefined;
  return { ...change, file: now === undefined ? ref : stack.catalog.refOf(now) };
}

export function addableFields(
  { stack, file }: FileAddress,
  call: Call,
  workspace: Workspace,
): ReturnType<typeof fieldsToAdd> {
  const catalog = workspace.catalog(stack);
  return fieldsToAdd(workspace, catalog, catalog.fileOf(file), call);
}

/** The fields of a record's template, in its order. There are none unless it is open. */
export async function templateOf(
  { stack, file }: FileAddress,
  _call: Call,
  workspace: Workspace,
): Promise<TemplateField[]> {
  const catalog = workspace.catalog(stack);
  if (!catalog.layerOf(catalog.fileOf(file)).archive.records) return [];
  const fields = await storedFields(workspace, catalog, catalog.fileOf(file));
  const name = firstText(fields, rulesFor(workspace, catalog).files.templateKey);
  return [...(await templateNamed(workspace, workspace.stack(stack), name)).values()];
}

/** A loose record has no game of its own, so it is read by the rules of the only games that have records. */
export async function fieldGroups(stack: number, _call: Call, workspace: Workspace): Promise<FieldGroups | undefined> {
  return (
    workspace.stack(stack).game.recordRules ?? GAMES.find(({ recordRules }) => recordRules)?.recordRules
  )?.loadFieldGroups();
}

export function templates(stack: number, _call: Call, workspace: Workspace): Promise<string[]> {
  const catalog = workspace.catalog(stack);
  return templateIds(catalog, rulesFor(workspace, catalog));
}

export function paths(
  { stack, text, extensions }: { stack: number; text: string; extensions: string[] },
  _call: Call,
  workspace: Workspace,
): Promise<string[]> {
  const catalog = workspace.catalog(stack);
  return completePath(catalog, rulesFor(workspace, catalog), text, extensions);
}

/** What a string field's value is as a tag: nothing if it seems to be none, and without `markup` if it has no text yet. */
export async function tagText(
  { stack, key, value }: { stack: number; key: string; value: string },
  _call: Call,
  workspace: Workspace,
): Promise<{ markup?: string } | undefined> {
  const rules = rulesFor(workspace, workspace.catalog(stack));
  const tags = tagsOf(workspace.stack(stack), rules);
  await tags.load(workspace.pool);
  const markup = tags.markupOf(value);
  return markup !== undefined || rules.files.holdsTag(key, value) ? { markup } : undefined;
}

async function addRecord(
  workspace: Workspace,
  stack: Stack,
  typedPath: string,
  fields: Field[],
  verb: string,
): Promise<StacksUpdate & { added: FileRef }> {
  const draft = new Draft(workspace, stack);
  const typed = tidyPath(typedPath);
  const { record } = rulesFor(workspace, draft.catalog).files.extensions;
  const path = extensionOf(typed) === record ? typed : `${typed}.${record}`;
  await draft.addRecord(path, fields);
  const change = await committed(workspace, stack, draft, `${verb} ${baseName(path)}`);
  return { ...change, added: stack.catalog.refOf(stack.catalog.find(path) as number) };
}

export async function cloneRecord(
  input: FileAddress & { path: string },
  _call: Call,
  workspace: Workspace,
): ReturnType<typeof addRecord> {
  const stack = workspace.stack(input.stack);
  const fields = await storedFields(workspace, stack.catalog, stack.catalog.fileOf(input.file));
  return addRecord(workspace, stack, input.path, fields, 'Clone to');
}

export async function newRecord(
  input: { stack: number; template: string; path: string },
  _call: Call,
  workspace: Workspace,
): ReturnType<typeof addRecord> {
  const stack = workspace.stack(input.stack);
  return addRecord(workspace, stack, input.path, await fieldsFromTemplate(workspace, stack, input.template), 'Add');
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
