import { GAMES } from '../../games';
import { loadKinds } from '../../workspace/open/varieties';
import type { Call } from '../../workspace/service';
import { type AddedFolder, placeFolder, placeInNewArchive, renamedPath } from '../../workspace/tree/placing';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress } from './files';

/** Where the contents of each folder belong, when they are dropped on `target`. */
export function ofFolders(
  { stack, target, folders }: { stack: number; target: string; folders: AddedFolder[] },
  _call: Call,
  workspace: Workspace,
): string[] {
  const { catalog, game } = workspace.stack(stack);
  return folders.map((folder) => placeFolder(catalog, game, target, folder));
}

export async function inNewArchive({ variety, folder }: { variety: string; folder: AddedFolder }): Promise<string> {
  const kind = (await loadKinds()).find((kind) => kind.variety.id === variety);
  const game = GAMES.find(({ id }) => id === kind?.variety.game);
  return game ? placeInNewArchive(game, folder) : '';
}

export function countExisting(
  { stack, paths }: { stack: number; paths: string[] },
  _call: Call,
  workspace: Workspace,
): number {
  const catalog = workspace.catalog(stack);
  return paths.filter((path) => catalog.find(path) !== undefined).length;
}

export function ofRename({ stack, file, to }: FileAddress & { to: string }, _call: Call, workspace: Workspace): string {
  const catalog = workspace.catalog(stack);
  return renamedPath(catalog, catalog.fileOf(file), to);
}
