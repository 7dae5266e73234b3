import { completeMod } from '../../library/mod';
import type { StacksUpdate } from '../../library/page/stacks';
import { viewOf } from '../../library/page/views';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import { listOffers, type Offer } from './offers';
import { discardSet, restoreSet } from './restore';
import { forgetRefusals, keepEdits, type StorageFailure } from './sync';

export { downloadSet as download } from './download';
export type { Offer, StorageFailure };

/** `again` also tries what storage has refused before. */
export function store({ again }: { again: boolean }, _call: Call, workspace: Workspace): Promise<StorageFailure[]> {
  if (again) forgetRefusals(workspace);
  return keepEdits(workspace);
}

export const offers = (_: null, _call: Call, workspace: Workspace): Promise<Offer[]> => listOffers(workspace);

/** Without `layer`, the edits are those of a new archive, which is started again. */
export async function restore(
  { id, layer }: { id: string; layer?: number },
  call: Call,
  workspace: Workspace,
): Promise<StacksUpdate & { count: number; leftCount: number }> {
  const target = layer === undefined ? undefined : workspace.locate(layer).layer;
  const { count, leftCount, layer: restored } = await restoreSet(id, target, workspace, call);
  if (!target) await completeMod(workspace, workspace.locate(restored.id).stack, restored, call);
  const show = target ? undefined : workspace.locate(restored.id).stack.id;
  return { stacks: viewOf(workspace), show, count, leftCount };
}

export const discard = (id: string, _call: Call, workspace: Workspace): Promise<void> => discardSet(id, workspace);
