import { editableBytesOf } from '../assets/decompiling';
import { rewriteText } from '../assets/text/rewrite';
import { equalBytes } from '../bytes/arrays';
import { concerning, invalid } from '../bytes/errors';
import { copyOf } from '../bytes/source';
import { gameOf } from '../games';
import type { Job } from '../model/job';
import { baseName } from '../model/paths';
import type { Hunk } from '../model/shapes/text';
import { plural } from '../model/wording';
import { openFile } from '../workspace/decode/content';
import { Draft } from '../workspace/edits/draft';
import { tidyPath } from '../workspace/edits/naming';
import { snapshotsOf } from '../workspace/edits/snapshots';
import { linkGraphOf } from '../workspace/links/graph';
import { type Move, relink, usersOfAny } from '../workspace/links/relink';
import { emptyLayer } from '../workspace/open/empty-layer';
import { packInto } from '../workspace/save/pack';
import type { Input } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import { filesIn } from '../workspace/tree/scope';
import type { Workspace } from '../workspace/workspace';

export interface EditResult {
  /** How many entries changed. */
  count: number;
  notes: string[];
}

/** Makes all the edits that `fill` puts into a draft, or none, as one step that Undo shows as `label`. */
export async function edit(
  workspace: Workspace,
  stack: Stack,
  label: string,
  fill: (draft: Draft) => Promise<void>,
): Promise<EditResult> {
  const draft = new Draft(workspace, stack);
  await fill(draft);
  return { count: draft.commit(label), notes: draft.notes };
}

const nameOf = ({ catalog }: Stack, file: number): string => baseName(catalog.path(file));

/** Adds files, or replaces those that have the same paths. */
export function addFiles(workspace: Workspace, stack: Stack, inputs: Input[], job: Job): Promise<EditResult> {
  const label = `Add ${inputs.length === 1 ? baseName(inputs[0].path) : plural(inputs.length, 'file')}`;
  return edit(workspace, stack, label, async (draft) => {
    // The user may go on changing a file on disk after adding it, which would make it unreadable here.
    const blobs = inputs.map(({ source }) => source).filter((source) => source instanceof Blob);
    const snapshots = await snapshotsOf(blobs, job);
    const copies = inputs.map(({ path, source }) => ({ path, source: snapshots.get(source) ?? source }));
    for (const note of await packInto(draft, workspace, copies, job)) draft.notes.push(note);
  });
}

/** With `frame`, a picture replaces that one frame of the file. */
export const replaceFile = (
  workspace: Workspace,
  stack: Stack,
  file: number,
  source: Blob,
  frame?: number,
): Promise<EditResult> =>
  edit(workspace, stack, `Replace ${nameOf(stack, file)}`, async (draft) =>
    draft.replace(file, await copyOf(source), { frame: frame?.toString() }),
  );

/** Replaces parts of a text file, and keeps all its other bytes as they are. */
export function changeText(
  workspace: Workspace,
  stack: Stack,
  file: number,
  { encoding, hunks }: { encoding: string; hunks: Hunk[] },
): Promise<EditResult> {
  const name = nameOf(stack, file);
  return edit(workspace, stack, `Edit ${name}`, async (draft) => {
    try {
      const entry = await openFile(draft.catalog, file, workspace.host);
      const before = await editableBytesOf(await entry.read());
      const after = await rewriteText(before, encoding, hunks);
      if (!equalBytes(before, after)) await draft.replace(file, after);
    } catch (error) {
      throw concerning(name, error);
    }
  });
}

/** With `relinking`, the records that link to what moves are updated in the same step. */
export const renameFile = (
  workspace: Workspace,
  stack: Stack,
  file: number,
  path: string,
  relinking?: Job,
): Promise<EditResult> =>
  edit(workspace, stack, `Rename ${nameOf(stack, file)}`, (draft) =>
    move(workspace, stack, draft, [{ file, path }], relinking),
  );

/** `folder` ends in a slash. An empty `to` moves its contents to the top. */
export function renameFolder(
  workspace: Workspace,
  stack: Stack,
  folder: string,
  to: string,
  relinking?: Job,
): Promise<EditResult> {
  return edit(workspace, stack, `Rename ${folder}`, async (draft) => {
    const { catalog } = draft;
    const prefix = to.trim() === '' ? '' : `${tidyPath(to)}/`;
    const files = await filesIn(catalog, { folder });
    const moves = files.map((file) => ({ file, path: prefix + catalog.path(file).slice(folder.length) }));
    await move(workspace, stack, draft, moves, relinking);
  });
}

async function move(workspace: Workspace, stack: Stack, draft: Draft, moves: Move[], relinking?: Job): Promise<void> {
  const graph = relinking && (await linkGraphOf(stack, workspace, relinking));
  await draft.rename(moves);
  if (!relinking || !graph) return;
  const { records } = usersOfAny(
    graph,
    moves.map(({ file }) => file),
  );
  await relink(stack, draft, records, moves, relinking);
}

export function removeFiles(workspace: Workspace, stack: Stack, files: readonly number[]): Promise<EditResult> {
  const label = `Delete ${files.length === 1 ? nameOf(stack, files[0]) : plural(files.length, 'file')}`;
  return edit(workspace, stack, label, async (draft) => {
    for (const file of files) await draft.remove(file);
  });
}

/** Starts an empty archive on top of `stack`, or else in a new stack. Returns the stack that it is in. */
export async function createArchive(
  workspace: Workspace,
  { name, variety, stack }: { name: string; variety: string; stack?: Stack },
  job: Job,
): Promise<Stack> {
  if (name.trim() === '' || /[\\/]/.test(name)) throw invalid(`"${name}" is not a file name`);
  const layer = await emptyLayer(name.trim(), variety, workspace.host, job);
  const target = stack ?? workspace.addStack(gameOf(layer), false);
  target.place(layer);
  return target;
}
