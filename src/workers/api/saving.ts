import { invalid } from '../../bytes/errors';
import type { SaveVariety } from '../../model/saving';
import { saverOf } from '../../workspace/edits/naming';
import { recoverNames } from '../../workspace/names/recover';
import { type Contents, editsOf, mergedStack, wholeArchive } from '../../workspace/save/contents';
import { prepareSave, type Save, type SaveChoices, type Stretch } from '../../workspace/save/save';
import { loadKinds } from '../../workspace/save/varieties';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import { keepEdits, markSaved } from '../edit-storage';

/** `comparison` is the number of a diff, whose changes become a patch. */
export type SaveScope = { layer: number } | { edits: true } | { merged: true } | { comparison: number };

export const varieties = async (_input: null): Promise<SaveVariety[]> =>
  (await loadKinds()).map(({ variety }) => variety);

/** The variety that keeps an archive as it is. */
export async function varietyOf(id: number, _call: Call, workspace: Workspace): Promise<string> {
  const { layer } = workspace.locate(id);
  return layer.variety ?? (await saverOf(layer)).varietyOf(layer.original, layer.name);
}

async function contentsOf(scope: SaveScope, stack: number, workspace: Workspace): Promise<Contents> {
  if ('layer' in scope) return wholeArchive(workspace.locate(scope.layer).layer);
  if ('comparison' in scope) return (await import('./diff')).patchContents(scope.comparison);
  const catalog = workspace.catalog(stack);
  return 'edits' in scope ? editsOf(catalog) : mergedStack(catalog);
}

/** The saves between `prepare` and `release`, with what to do once one has been checked. */
const underWay = new Map<number, { save: Save; onSaved(): void }>();
let lastId = 0;

function savingBy(id: number): { save: Save; onSaved(): void } {
  const saving = underWay.get(id);
  if (!saving) throw invalid('this save has ended');
  return saving;
}

export async function prepare(
  { stack, scope, ...choices }: SaveChoices & { stack: number; scope: SaveScope },
  call: Call,
  workspace: Workspace,
): Promise<{ id: number; entryCount: number; notes: string[] }> {
  await recoverNames(workspace, workspace.stack(stack), call);
  const contents = await contentsOf(scope, stack, workspace);
  const save = await prepareSave(contents, choices, workspace.host, call);
  // Edits count as saved only where nothing of them had to be left out.
  const holders = contents.base ? [contents.base] : 'comparison' in scope ? [] : workspace.catalog(stack).layers;
  const edits = (save.isComplete ? holders : []).map((layer) => [layer, new Map(layer.edits.byEntry)] as const);
  underWay.set(++lastId, {
    save,
    onSaved: () => edits.forEach(([layer, saved]) => markSaved(layer, saved, workspace)),
  });
  return { id: lastId, entryCount: save.entryCount, notes: save.notes };
}

export const write = (id: number, call: Call<Stretch>): Promise<void> => savingBy(id).save.write(call.emit, call);

export const check = ({ id, written }: { id: number; written: Blob }, call: Call): Promise<void> =>
  savingBy(id).save.check(written, call);

export async function release(
  { id, isSaved }: { id: number; isSaved: boolean },
  _call: Call,
  workspace: Workspace,
): Promise<void> {
  if (isSaved) savingBy(id).onSaved();
  underWay.delete(id);
  await keepEdits(workspace);
}
