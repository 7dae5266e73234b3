import { invalid } from '../../bytes/errors';
import type { SaveVariety } from '../../model/saving';
import { saverOf } from '../../workspace/edits/naming';
import { loadKinds } from '../../workspace/open/varieties';
import { type OutputChunk, type Save, type SaveChoices } from '../../workspace/save/save';
import type { Call } from '../../workspace/service';
import type { EntryEdit } from '../../workspace/stack/entry-edit';
import type { Layer } from '../../workspace/stack/layer';
import type { Scope } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';
import { chooseFiles } from '../links';
import { contentsToSave, prepareArchive, type SaveSubject } from '../save';
import { type Filtered, ShownDiff } from './shown-diff';
import type { StacksUpdate } from './stacks';
import { viewOf } from './views';

/** The changes that a diff's filter leaves become a patch. */
export type SaveScope =
  | { layer: number; looseEntry?: number }
  | { edits: true }
  | { merged: true }
  | { withNeeds: Scope }
  | { selected: Scope }
  | Filtered;

export const varieties = async (_input: null): Promise<SaveVariety[]> =>
  (await loadKinds()).map(({ variety }) => variety);

/** The variety that keeps an archive as it is. */
export async function varietyOf(id: number, _call: Call, workspace: Workspace): Promise<string> {
  const { layer } = workspace.locate(id);
  return layer.variety ?? (await saverOf(layer)).varietyOf(layer.original, layer.name);
}

async function subjectOf(stack: number, scope: SaveScope, call: Call, workspace: Workspace): Promise<SaveSubject> {
  if ('withNeeds' in scope) return { chosen: await chooseFiles(workspace, workspace.stack(stack), scope, call) };
  if ('selected' in scope)
    return { chosen: await chooseFiles(workspace, workspace.stack(stack), scope.selected, call) };
  if ('layer' in scope) return { layer: workspace.locate(scope.layer).layer, looseEntry: scope.looseEntry };
  return 'comparison' in scope ? { changes: workspace.stateOf(ShownDiff).filtered(scope) } : scope;
}

/** What the contents ask of a kind of archive. `holds` is what most of them are. */
export async function describe(
  { stack, scope }: { stack: number; scope: SaveScope },
  call: Call,
  workspace: Workspace,
): Promise<{ holds?: SaveVariety['holds']; hasDeletions: boolean }> {
  const { members } = contentsToSave(workspace.stack(stack), await subjectOf(stack, scope, call, workspace));
  const records = members.filter(({ catalog, file }) => catalog.layerOf(file).original.records);
  const holds = records.length * 2 > members.length ? 'records' : 'files';
  return { holds: members.length > 0 ? holds : undefined, hasDeletions: members.some(({ isDeleted }) => isDeleted) };
}

/** The page saves in several calls, because it opens and closes the file between them. */
class Saves {
  /** The saves between `prepare` and `release`, by id. `base` is the archive of which a save is a whole new edition. */
  readonly open = new Map<number, Save & { base?: Layer }>();
  /** The edits of each layer that a save holds, by its id, until its file is known to have arrived. */
  readonly unconfirmed = new WeakMap<Layer, Map<number, Map<number, EntryEdit>>>();

  get(id: number): Save & { base?: Layer } {
    const save = this.open.get(id);
    if (!save) throw invalid('this save has ended');
    return save;
  }
}

export async function prepare(
  { stack, scope, ...choices }: SaveChoices & { stack: number; scope: SaveScope },
  call: Call,
  workspace: Workspace,
): Promise<{ id: number; entryCount: number; notes: string[]; holdsEdits: boolean }> {
  const subject = await subjectOf(stack, scope, call, workspace);
  const save = await prepareArchive(workspace, workspace.stack(stack), subject, choices, call);
  const { open, unconfirmed } = workspace.stateOf(Saves);
  const id = workspace.nextId();
  open.set(id, save);
  const edited = (save.savedLayers ?? []).filter(({ edits, savedEdits }) => edits.count > 0 || savedEdits);
  for (const layer of edited) {
    const bySave = unconfirmed.get(layer) ?? new Map();
    unconfirmed.set(layer, bySave.set(id, new Map(layer.edits.byEntry)));
  }
  return { id, entryCount: save.entryCount, notes: save.notes, holdsEdits: edited.length > 0 };
}

export const write = (id: number, call: Call<OutputChunk>, workspace: Workspace): Promise<void> =>
  workspace.stateOf(Saves).get(id).write(call.emit, call);

export async function check(
  { id, written }: { id: number; written: Blob },
  call: Call,
  workspace: Workspace,
): Promise<void> {
  const saves = workspace.stateOf(Saves);
  await saves.get(id).check(written, call);
  const { base } = saves.get(id);
  if (!base) return;
  const saved = saves.unconfirmed.get(base)?.get(id) ?? new Map();
  await workspace.editStorage?.noteSavedFile(base, saved, written, workspace);
}

export function release(id: number, _call: Call, workspace: Workspace): void {
  workspace.stateOf(Saves).open.delete(id);
}

/** The files of these saves have been handed to the user, so their edits lose their marks. */
export function delivered(ids: number[], _call: Call, workspace: Workspace): StacksUpdate {
  const { unconfirmed } = workspace.stateOf(Saves);
  for (const layer of workspace.layers) {
    const saved = ids.map((id) => unconfirmed.get(layer)?.get(id)).find(Boolean);
    if (!saved) continue;
    layer.savedEdits = saved;
    workspace.locate(layer.id).stack.revision++;
  }
  return { stacks: viewOf(workspace) };
}

/** The file of a save is known to be on disk, so its edits can leave the browser's storage. */
export async function confirm(id: number, _call: Call, workspace: Workspace): Promise<void> {
  const { unconfirmed } = workspace.stateOf(Saves);
  for (const layer of workspace.layers) {
    const saved = unconfirmed.get(layer)?.get(id);
    if (saved) await workspace.editStorage?.markSaved(layer, saved, workspace);
    unconfirmed.get(layer)?.delete(id);
  }
  await workspace.editStorage?.keepEdits(workspace);
}
