import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { expandTo } from '../state/stacks';
import { addedFolderOf, foldersIn, type PlacedFolder } from './added-folders';

const PlaceDialog = lazy(() => import('./PlaceDialog'));

/** Shows where the folders will go, and calls `add` with their files by whole paths once the user agrees. */
export const confirmPlaces = (
  folders: PlacedFolder[],
  stack: number | undefined,
  add: (files: Input[]) => unknown,
): void => openDialog(<PlaceDialog folders={folders} stack={stack} onConfirm={add} />);

/** Hands `add` what was dropped on `target`. It asks first if a folder belongs anywhere but inside the target. */
export async function placeAdded(
  stack: number,
  target: string,
  inputs: Input[],
  add: (folder: string, inputs: Input[]) => Promise<void>,
): Promise<void> {
  const folders = foldersIn(inputs);
  if (folders.length === 0) return add(target, inputs);
  const destinations = await api.placing.ofFolders({ stack, target, folders: folders.map(addedFolderOf) });
  if (folders.every(({ name }, index) => destinations[index] === `${target}${name}/`)) return add(target, inputs);
  const lone = inputs.flatMap(({ path, source }) => (path.includes('/') ? [] : { path: target + path, source }));
  const placed = folders.map((folder, index) => ({ ...folder, destination: destinations[index] }));
  confirmPlaces(placed, stack, async (files) => {
    await add('', [...files, ...lone]);
    expandTo(stack, target);
  });
}
