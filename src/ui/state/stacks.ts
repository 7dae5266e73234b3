import { foldPath } from '../../model/paths';
import type { Change } from '../../workers/api/stacks';
import { api, giveMemoryBack } from '../api';
import { runJob } from './jobs';
import { showError } from './messages';
import { navigate, stillExists } from './navigation';
import { treeOf, updateTree, useStore } from './store';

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

/** Takes over what the worker says is open, and moves the selection if it has gone. */
export async function applyChange({ stacks, show }: Change): Promise<void> {
  useStore.setState({ stacks });
  const { place, trees } = useStore.getState();
  for (const { id, layers } of stacks) {
    const picked = [...(trees[id]?.picked ?? [])];
    const remaining = picked.filter(
      ([, node]) => 'folder' in node || layers.some((layer) => layer.id === node.file.layer && layer.enabled),
    );
    if (remaining.length < picked.length) updateTree(id, { picked: new Map(remaining) });
  }

  if (show !== undefined) return showStack(show);
  if (place && stillExists(place)) return;
  const fallback = stacks.find(({ id }) => id === place?.stack) ?? stacks.at(-1);
  if (fallback) await showStack(fallback.id, { replace: true });
  else if (place) {
    useStore.setState({ place: undefined });
    await giveMemoryBack();
  }
}

/** For a quick change to the stacks. */
export function change(call: Promise<Change>): Promise<void> {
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
