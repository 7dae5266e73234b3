import type { Input } from '../../workspace/stack/layer';
import type { AddedFolder } from '../../workspace/tree/placing';
import { api } from '../api';
import { openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { expandTo } from '../state/stacks';

const PlaceDialog = lazy(() => import('./PlaceDialog'));

/** A folder from disk, with its files by their paths inside it, and the folder of the tree that they go into. */
export interface PlacedFolder {
  name: string;
  files: Input[];
  destination: string;
}

/** A typed folder as the tree has it: with a trailing slash, and empty for the top. */
export const asFolder = (typed: string): string => `${typed.trim()}/`.replace(/[\\/]+/g, '/').replace(/^\//, '');

/** The folders among what was dropped or picked, each still bound for the top. */
export function foldersIn(inputs: readonly Input[]): PlacedFolder[] {
  const folders = new Map<string, PlacedFolder>();
  for (const { path, source } of inputs) {
    const slash = path.indexOf('/');
    if (slash < 0) continue;
    const name = path.slice(0, slash);
    const folder = folders.get(name) ?? { name, files: [], destination: '' };
    folders.set(name, folder);
    folder.files.push({ path: path.slice(slash + 1), source });
  }
  return [...folders.values()];
}

export const listingOf = ({ name, files }: PlacedFolder): AddedFolder => ({
  name,
  paths: files.map(({ path }) => path),
});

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
  const destinations = await api.placing.ofFolders({ stack, target, folders: folders.map(listingOf) });
  if (folders.every(({ name }, index) => destinations[index] === `${target}${name}/`)) return add(target, inputs);
  const lone = inputs.flatMap(({ path, source }) => (path.includes('/') ? [] : { path: target + path, source }));
  const placed = folders.map((folder, index) => ({ ...folder, destination: destinations[index] }));
  confirmPlaces(placed, stack, async (files) => {
    await add('', [...files, ...lone]);
    expandTo(stack, target);
  });
}
