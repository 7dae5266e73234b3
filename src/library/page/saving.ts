import { invalid } from '../../bytes/errors';
import type { SaveVariety } from '../../model/saving';
import { type Filtered, filtered } from '../../workspace/diff/kept';
import { saverOf } from '../../workspace/edits/naming';
import { recoverNames } from '../../workspace/names/recover';
import { type Contents, changesOf, editsOf, mergedStack, wholeArchive } from '../../workspace/save/contents';
import { prepareSave, type Save, type SaveChoices, type Stretch } from '../../workspace/save/save';
import { loadKinds } from '../../workspace/save/varieties';
import type { Call } from '../../workspace/service';
import type { EntryEdit } from '../../workspace/stack/entry-edit';
import type { Layer } from '../../workspace/stack/layer';
import type { Workspace } from '../../workspace/workspace';

/** The changes that a diff's filter leaves become a patch. */
export type SaveScope = { layer: number } | { edits: true } | { merged: true } | Filtered;

export const varieties = async (_input: null): Promise<SaveVariety[]> =>
  (await loadKinds()).map(({ variety }) => variety);

/** The variety that keeps an archive as it is. */
export async function varietyOf(id: number, _call: Call, workspace: Workspace): Promise<string> {
  const { layer } = workspace.locate(id);
  return layer.variety ?? (await saverOf(layer)).varietyOf(layer.original, layer.name);
}

async function contentsOf(scope: SaveScope, stack: number, workspace: Workspace): Promise<Contents> {
  if ('layer' in scope) return wholeArchive(workspace.locate(scope.layer).layer);
  if ('comparison' in scope) return changesOf(filtered(scope));
  const catalog = workspace.catalog(stack);
  return 'edits' in scope ? editsOf(catalog) : mergedStack(catalog);
}

export async function hasDeletions(
  { stack, scope }: { stack: number; scope: SaveScope },
  _call: Call,
  workspace: Workspace,
): Promise<boolean> {
  return (await contentsOf(scope, stack, workspace)).members.some(({ isDeleted }) => isDeleted);
}

/** The saves between `prepare` and `release`. */
const underWay = new Map<number, Save>();
/** The edits of a layer that each save holds, until its file is known to have arrived. */
const unconfirmed = new WeakMap<Layer, Map<number, Map<number, EntryEdit>>>();
/** The archive that a save is a whole new edition of. */
const editions = new WeakMap<Save, Layer>();
let lastId = 0;

function savingBy(id: number): Save {
  const saving = underWay.get(id);
  if (!saving) throw invalid('this save has ended');
  return saving;
}

export async function prepare(
  { stack, scope, ...choices }: SaveChoices & { stack: number; scope: SaveScope },
  call: Call,
  workspace: Workspace,
): Promise<{ id: number; entryCount: number; notes: string[]; holdsEdits: boolean }> {
  await recoverNames(workspace, workspace.stack(stack), call);
  const contents = await contentsOf(scope, stack, workspace);
  const save = await prepareSave(contents, choices, workspace.host, call);
  const id = ++lastId;
  underWay.set(id, save);
  if (contents.base && save.isComplete) editions.set(save, contents.base);
  // Edits count as saved only where nothing of them had to be left out.
  const edited = (save.isComplete ? (contents.savedLayers ?? []) : []).filter(({ edits }) => edits.count > 0);
  for (const layer of edited)
    unconfirmed.set(layer, (unconfirmed.get(layer) ?? new Map()).set(id, new Map(layer.edits.byEntry)));
  return { id, entryCount: save.entryCount, notes: save.notes, holdsEdits: edited.length > 0 };
}

export const write = (id: number, call: Call<Stretch>): Promise<void> => savingBy(id).write(call.emit, call);

export async function check(
  { id, written }: { id: number; written: Blob },
  call: Call,
  workspace: Workspace,
): Promise<void> {
  await savingBy(id).check(written, call);
  const layer = editions.get(savingBy(id));
  const saved = layer && unconfirmed.get(layer)?.get(id);
  if (layer) await workspace.editStorage?.noteSavedFile(layer, saved ?? new Map(), written, workspace);
}

export const release = (id: number): void => void underWay.delete(id);

/** The file of a save is known to be on disk, so the edits in it need no more keeping. */
export async function confirm(id: number, _call: Call, workspace: Workspace): Promise<void> {
  for (const layer of workspace.layers) {
    const saved = unconfirmed.get(layer)?.get(id);
    if (saved) await workspace.editStorage?.markSaved(layer, saved, workspace);
    unconfirmed.get(layer)?.delete(id);
  }
  await workspace.editStorage?.keepEdits(workspace);
}
