import type { Input } from '../../workspace/stack/layer';
import type { AddedFolder } from '../../workspace/tree/placing';

/** A folder from disk, with its files by their paths inside it, and the folder of the tree that they go into. */
export interface PlacedFolder {
  name: string;
  files: Input[];
  destination: string;
}

/** A typed folder as the tree has it: with a trailing slash, and empty for the top. */
export const asFolder = (typed: string): string => `${typed.trim()}/`.replace(/[\\/]+/g, '/').replace(/^\//, '');

/** The folders among what was dropped or picked, each with the top as its destination. */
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

export const addedFolderOf = ({ name, files }: PlacedFolder): AddedFolder => ({
  name,
  paths: files.map(({ path }) => path),
});
