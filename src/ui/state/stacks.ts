import type { StacksUpdate } from '../../library/page/stacks';
import { foldPath } from '../../model/paths';
import { api, restartIdleWorker } from '../api';
import { runJob } from './jobs';
import { showError, showFailure } from './messages';
import { navigate, updatedPlace } from './navigation';
import { type Place, targetKey, treeOf, updateTree, useStore } from './store';

/** Opens a folder of the tree and all above it. */
export function expandTo(stack: number, folder: string): void {
  const expanded = new Set(treeOf(stack).expanded);
  const before = expanded.size;
  const folded = foldPath(folder);
  for (let slash = folded.indexOf('/'); slash >= 0; slash = folded.indexOf('/', slash + 1)) {
    expanded.add(folded.slice(0, slash + 1));
  }
  if (expanded.size > before) updateTree(stack, { expanded: [...expanded] });
}

/** Shows a stack from its top; a stack of one file shows that file. */
export async function showStack(stack: number, { replace = false } = {}): Promise<void> {
  const starting = api.tree.start(stack);
  // The page builds its frame while the worker splits the top folders.
  const top = { stack, at: { folder: '' } };
  navigate(top, { replace });
  const { folder, file } = await starting;
  expandTo(stack, folder);
  if (useStore.getState().place === top) navigate({ stack, at: file ? { file } : { folder } }, { replace: true });
}

/** Moves a multiple selection to the copies that win now. */
async function updatePicks(stack: number): Promise<void> {
  const { picked } = treeOf(stack);
  const nodes = [...picked.values()];
  const files = nodes.filter((node) => 'file' in node);
  if (files.length === 0) return;
  const successors = await api.files.successors({ stack, files });
  const updated = [
    ...nodes.filter((node) => 'folder' in node),
    ...successors.flatMap((successor) => (successor?.isShown ? { file: successor.file } : [])),
  ];
  if (treeOf(stack).picked !== picked) return;
  updateTree(stack, { picked: new Map(updated.map((node) => [targetKey(node), node])) });
}

/** Takes over what the worker says is open, and moves the selection if another copy wins or it has gone. */
export async function applyChange({ stacks, show }: StacksUpdate): Promise<void> {
  const { place } = useStore.getState();
  useStore.setState({ stacks });
  const picking = Promise.all(stacks.map(({ id }) => updatePicks(id)));
  await Promise.all([picking, show === undefined ? updatePlace(place) : showStack(show)]);
}

async function updatePlace(place: Place | undefined): Promise<void> {
  const updated = place && (await updatedPlace(place));
  const { stacks, place: current } = useStore.getState();
  if (current !== place || (updated && updated === place)) return;
  if (updated) return navigate(updated, { replace: true });
  const fallback = stacks.find(({ id }) => id === place?.stack) ?? stacks.at(-1);
  if (fallback) await showStack(fallback.id, { replace: true });
  else if (place) {
    useStore.setState({ place: undefined });
    await restartIdleWorker(() => useStore.getState().jobs.length > 0);
  }
}

export function reportCrash(cause: string): void {
  useStore.setState({ stacks: [], place: undefined, trees: {} });
  showFailure(`The worker that reads the archives stopped: ${cause}. Open them again; unsaved edits will be offered.`);
}

/** For a quick change to the stacks. */
export function change(call: Promise<StacksUpdate>): Promise<void> {
  return call.then(applyChange).catch(showError);
}

/** Looks for missing names in the background. Whatever was found before a Cancel is kept. */
export async function recoverAllNames(): Promise<void> {
  for (const { id, wantsNames } of useStore.getState().stacks) {
    if (!wantsNames || !useStore.getState().stacks.some((stack) => stack.id === id)) continue;
    await runJob('Recovering names', (options) => api.stacks.recover(id, options));
    await change(api.stacks.view(null));
  }
}
