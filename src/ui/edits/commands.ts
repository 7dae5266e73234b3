import type { Edited } from '../../library/page/edits';
import type { FileAddress } from '../../library/page/files';
import { baseName, folderOf } from '../../model/paths';
import { plural } from '../../model/wording';
import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { FEATURES } from '../feature';
import { openInputs } from '../opening/opening';
import { pick } from '../opening/picking';
import { type JobOptions, runJob } from '../state/jobs';
import { notify, showError, showNote } from '../state/messages';
import { goTo } from '../state/navigation';
import { applyChange, change, expandTo } from '../state/stacks';
import { currentStack, pickedScope, treeOf, updateTree, useStore } from '../state/store';
import { showRenameDialog } from './dialogs';
import { notifyOfEdit } from './undo-notice';

export function undoEdit(): void {
  const stack = currentStack();
  if (stack?.undoLabel) void change(api.edits.undo(stack.id));
}

export function redoEdit(): void {
  const stack = currentStack();
  if (stack?.redoLabel) void change(api.edits.redo(stack.id));
}

async function runEdit(
  label: string,
  verb: string,
  edit: (options: JobOptions) => Promise<Edited>,
  unchanged = 'Nothing differs from what is there',
): Promise<boolean> {
  const stack = currentStack();
  const edited = await runJob(label, edit);
  if (!edited || !stack) return false;
  await applyChange(edited);
  for (const note of edited.notes) showNote(note);
  if (edited.count > 0) notifyOfEdit(`${verb} ${plural(edited.count, 'file')}`, stack.id);
  else if (unchanged) notify(unchanged);
  return true;
}

/** Archives and listfiles that land on the tree are far more often meant to be opened. The folder's menu still adds them. */
export async function addOrOpen(folder: string, gather: (options: JobOptions) => Promise<Input[]>): Promise<void> {
  const inputs = await runJob('Reading', gather);
  const stack = currentStack();
  if (!inputs || !stack) return;
  if (await api.stacks.areMeantToOpen({ stack: stack.id, inputs })) await openInputs(() => inputs);
  else await placeAndAdd(folder, inputs);
}

async function placeAndAdd(folder: string, inputs: Input[]): Promise<void> {
  const stack = currentStack();
  if (stack)
    await import('./placing')
      .then(({ placeAdded }) => placeAdded(stack.id, folder, inputs, addInputs))
      .catch(showError);
}

export async function addInputs(folder: string, given: Input[]): Promise<void> {
  const stack = currentStack();
  if (!stack) return;
  let inputs = given;
  for (const { takeAdded } of FEATURES) inputs = (await takeAdded?.(stack, folder, inputs)) ?? inputs;
  if (inputs.length > 0) await addFiles({ stack: stack.id, folder, inputs }, inputs.length < given.length);
}

/** `areLeftOver` says that the other files of the drop have been imported, which has its own message. */
async function addFiles(request: Parameters<typeof api.edits.addFiles>[0], areLeftOver = false): Promise<void> {
  let converted: string[] = [];
  const isAdded = await runEdit(
    'Adding',
    'Added or replaced',
    async (options) => {
      const added = await api.edits.addFiles(request, options);
      converted = added.converted;
      return added;
    },
    areLeftOver ? '' : undefined,
  );
  if (isAdded) expandTo(request.stack, request.folder);
  if (converted.length === 0) return;
  const text =
    converted.length === 1
      ? `The PNG became ${baseName(converted[0])}`
      : `${plural(converted.length, 'PNG')} became pictures of the game`;
  notifyOfEdit(text, request.stack, {
    label: 'Keep as PNG',
    afterUndo: () => addFiles({ ...request, keepsPng: true }),
  });
}

export const pickAndAdd = (folder: string, options?: { folder: boolean }): void =>
  pick((inputs) => placeAndAdd(folder, inputs), options);

export function pickAndReplace(address: FileAddress & { frame?: number }): void {
  const replace = ([{ source }]: Input[]): Promise<boolean> =>
    runEdit('Replacing', 'Replaced', () => api.edits.replace({ ...address, source: source as Blob }));
  pick(replace, { multiple: false });
}

/** The multiple selection if there is one, or else what is shown. */
export async function deleteSelected(): Promise<void> {
  const { place } = useStore.getState();
  if (!place || !('file' in place.at || 'folder' in place.at)) return;
  const { stack, at } = place;
  const tree = treeOf(stack);
  const path = 'folder' in at ? at.folder.slice(0, -1) : await api.files.path({ stack, file: at.file });
  const shown = 'folder' in at ? at : { folders: [], files: [at.file] };
  if (tree.picked.size === 0 && 'folder' in at && at.folder === '') return;
  await runEdit('Deleting', 'Deleted', async () => {
    const edited = await api.edits.remove({ stack, scope: tree.picked.size > 0 ? pickedScope(tree) : shown });
    // Deleting takes a moment, and a selection that the user made meanwhile stays.
    if (treeOf(stack).picked === tree.picked) updateTree(stack, { picked: new Map() });
    if (useStore.getState().place === place) goTo({ folder: folderOf(path) }, { replace: true });
    return edited;
  });
}

export function renameSelected(): void {
  const { place } = useStore.getState();
  if (place && ('file' in place.at || ('folder' in place.at && place.at.folder !== '')))
    showRenameDialog(place.stack, place.at);
}
