import { invalid } from '../../bytes/errors';
import { copyOf } from '../../bytes/source';
import { gameOf } from '../../games';
import { baseName } from '../../model/paths';
import { plural } from '../../model/wording';
import { Draft } from '../../workspace/edits/draft';
import { tidyPath } from '../../workspace/edits/naming';
import { snapshotsOf } from '../../workspace/edits/snapshots';
import { packInto } from '../../workspace/save/pack';
import { emptyLayer } from '../../workspace/save/save';
import type { Call } from '../../workspace/service';
import type { Input } from '../../workspace/stack/layer';
import { filesIn, type Scope } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress } from './files';
import type { Change } from './stacks';
import type { NodeRef } from './tree';
import { viewOf } from './views';

export interface Edited extends Change {
  /** How many entries changed. */
  count: number;
  notes: string[];
}

/** `gather` fills the draft and names the operation. */
async function edit(workspace: Workspace, stack: number, gather: (draft: Draft) => Promise<string>): Promise<Edited> {
  const draft = new Draft(workspace, workspace.stack(stack));
  const count = draft.commit(await gather(draft));
  return { stacks: viewOf(workspace), count, notes: draft.notes };
}

export function addFiles(
  { stack, folder, inputs }: { stack: number; folder: string; inputs: Input[] },
  call: Call,
  workspace: Workspace,
): Promise<Edited> {
  return edit(workspace, stack, async (draft) => {
    // The user may go on changing a file on disk after adding it, which would make it unreadable here.
    const blobs = inputs.map(({ source }) => source).filter((source) => source instanceof Blob);
    const snapshots = await snapshotsOf(blobs, call);
    const copies = inputs.map(({ path, source }) => ({ path: folder + path, source: snapshots.get(source) ?? source }));
    for (const note of await packInto(draft, workspace, copies, call)) draft.notes.push(note);
    return `Add ${inputs.length === 1 ? baseName(inputs[0].path) : plural(inputs.length, 'file')}`;
  });
}

export function replace(
  { stack, file, source }: FileAddress & { source: Blob },
  _call: Call,
  workspace: Workspace,
): Promise<Edited> {
  return edit(workspace, stack, async (draft) => {
    const replaced = draft.catalog.fileOf(file);
    await draft.replace(replaced, await copyOf(source));
    return `Replace ${baseName(draft.catalog.path(replaced))}`;
  });
}

/** Renames or moves a file, or a folder with all in it. An empty path moves a folder's contents to the top. */
export function rename(
  { stack, node, to }: { stack: number; node: NodeRef; to: string },
  _call: Call,
  workspace: Workspace,
): Promise<Edited> {
  return edit(workspace, stack, async (draft) => {
    const { catalog } = draft;
    if ('file' in node) {
      const file = catalog.fileOf(node.file);
      await draft.rename([{ file, path: to }]);
      return `Rename ${baseName(catalog.path(file))}`;
    }
    const folder = to.trim() === '' ? '' : `${tidyPath(to)}/`;
    const files = await filesIn(catalog, node);
    await draft.rename(files.map((file) => ({ file, path: folder + catalog.path(file).slice(node.folder.length) })));
    return `Rename ${node.folder}`;
  });
}

export function remove(
  { stack, scope }: { stack: number; scope: Scope },
  _call: Call,
  workspace: Workspace,
): Promise<Edited> {
  return edit(workspace, stack, async (draft) => {
    const files = await filesIn(draft.catalog, scope);
    for (const file of files) await draft.remove(file);
    return `Delete ${files.length === 1 ? baseName(draft.catalog.path(files[0])) : plural(files.length, 'file')}`;
  });
}

export function undo(stack: number, _call: Call, workspace: Workspace): Change {
  workspace.history.undo(workspace.stack(stack));
  return { stacks: viewOf(workspace) };
}

export function redo(stack: number, _call: Call, workspace: Workspace): Change {
  workspace.history.redo(workspace.stack(stack));
  return { stacks: viewOf(workspace) };
}

/** An empty archive: on top of `stack`, or in a stack of its own. */
export async function create(
  input: { name: string; variety: string; stack?: number },
  call: Call,
  workspace: Workspace,
): Promise<Change> {
  if (input.name.trim() === '' || /[\\/]/.test(input.name)) throw invalid(`"${input.name}" is not a file name`);
  const layer = await emptyLayer(input.name.trim(), input.variety, workspace.host, call);
  const stack = input.stack === undefined ? workspace.addStack(gameOf(layer), false) : workspace.stack(input.stack);
  stack.place(layer);
  return { stacks: viewOf(workspace), show: stack.id };
}
