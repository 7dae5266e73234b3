import { tidyPath } from '../../workspace/edits/naming';
import { asGamePictures } from '../../workspace/edits/pictures';
import type { Call } from '../../workspace/service';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Input } from '../../workspace/stack/layer';
import { filesIn, type Scope } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';
import { duplicateFiles } from '../duplicate';
import * as library from '../edit';
import type { FileAddress } from './files';
import type { StacksUpdate } from './stacks';
import type { NodeRef } from './tree';
import { viewOf } from './views';

export type Edited = StacksUpdate & library.EditResult;

const withView = (result: library.EditResult, workspace: Workspace): Edited => ({
  ...result,
  stacks: viewOf(workspace),
});

/** `converted` are the paths of the pictures that PNGs have become. */
export async function addFiles(
  { stack: id, folder, inputs, keepsPng }: { stack: number; folder: string; inputs: Input[]; keepsPng?: boolean },
  call: Call,
  workspace: Workspace,
): Promise<Edited & { converted: string[] }> {
  const stack = workspace.stack(id);
  const placed = inputs.map(({ path, source }) => ({ path: folder + path, source }));
  const pictures = keepsPng
    ? { inputs: placed, notes: [], converted: [] }
    : await asGamePictures(workspace, stack, placed, call);
  const { count, notes } = await library.addFiles(workspace, stack, pictures.inputs, call);
  return { ...withView({ count, notes: [...pictures.notes, ...notes] }, workspace), converted: pictures.converted };
}

export async function replace(
  input: FileAddress & { source: Blob; frame?: number },
  _call: Call,
  workspace: Workspace,
): Promise<Edited> {
  const stack = workspace.stack(input.stack);
  return withView(
    await library.replaceFile(workspace, stack, stack.catalog.fileOf(input.file), input.source, input.frame),
    workspace,
  );
}

export async function rename(
  { stack: id, node, to, updatesLinks }: { stack: number; node: NodeRef; to: string; updatesLinks?: boolean },
  call: Call,
  workspace: Workspace,
): Promise<Edited> {
  const stack = workspace.stack(id);
  const relinking = updatesLinks ? call : undefined;
  const result =
    'file' in node
      ? await library.renameFile(workspace, stack, stack.catalog.fileOf(node.file), to, relinking)
      : await library.renameFolder(workspace, stack, node.folder, to, relinking);
  return withView(result, workspace);
}

/** `copy` is the new file, where one file was duplicated. */
export async function duplicate(
  { stack: id, node, to }: { stack: number; node: NodeRef; to: string },
  call: Call,
  workspace: Workspace,
): Promise<Edited & { copy?: FileRef }> {
  const stack = workspace.stack(id);
  const { catalog } = stack;
  const path = tidyPath(to);
  const copies =
    'file' in node
      ? [{ file: catalog.fileOf(node.file), path }]
      : (await filesIn(catalog, node)).map((file) => ({
          file,
          path: `${path}/${catalog.path(file).slice(node.folder.length)}`,
        }));
  const edited = withView(await duplicateFiles(workspace, stack, copies, call), workspace);
  const copy = stack.catalog.find(path);
  return { ...edited, copy: copy === undefined ? undefined : stack.catalog.refOf(copy) };
}

export async function remove(
  input: { stack: number; scope: Scope },
  _call: Call,
  workspace: Workspace,
): Promise<Edited> {
  const stack = workspace.stack(input.stack);
  return withView(await library.removeFiles(workspace, stack, await filesIn(stack.catalog, input.scope)), workspace);
}

export function undo(stack: number, _call: Call, workspace: Workspace): StacksUpdate {
  workspace.history.undo(workspace.stack(stack));
  return { stacks: viewOf(workspace) };
}

export function redo(stack: number, _call: Call, workspace: Workspace): StacksUpdate {
  workspace.history.redo(workspace.stack(stack));
  return { stacks: viewOf(workspace) };
}

/** An empty archive: on top of `stack`, or in a stack of its own. */
export async function create(
  input: { name: string; variety: string; stack?: number },
  call: Call,
  workspace: Workspace,
): Promise<StacksUpdate> {
  const stack = input.stack === undefined ? undefined : workspace.stack(input.stack);
  const { id } = await library.createArchive(workspace, { ...input, stack }, call);
  return { stacks: viewOf(workspace), show: id };
}
