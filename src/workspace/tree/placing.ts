import type { Game } from '../../model/game';
import { baseName, folderOf, foldPath } from '../../model/paths';
import { REPORT_NAME } from '../findings';
import type { Catalog } from '../stack/catalog';
import { rootOf } from './folders';

/** A folder from disk that is to be added, with the paths of its files inside it. */
export interface AddedFolder {
  name: string;
  paths: readonly string[];
}

/** Enough files to tell where a folder fits. */
const SAMPLE_SIZE = 500;

/**
 * The folder of the tree that an added folder's contents go into, when it is dropped on `target`.
 * It goes where its files are already; else onto a folder of its own name; else into the target, as on a desktop.
 */
export function placeFolder(catalog: Catalog, game: Game, target: string, { name, paths }: AddedFolder): string {
  const inside = `${target}${name}/`;
  const around = foldersAround(target);
  const namesakes = around.filter((folder) => foldPath(`/${folder}`).endsWith(foldPath(`/${name}/`)));

  const step = Math.ceil(paths.length / SAMPLE_SIZE);
  const sample = paths.filter((_, index) => index % step === 0);
  // A mod's folder only wraps the paths that count. A lone file of a common name proves nothing of the kind.
  const isWrapper = sample.some((path) => path.includes('/'));
  const candidates = [inside, ...namesakes, ...(isWrapper ? [target, ''] : [])];
  const fits = candidates.map((folder) => sample.filter((path) => catalog.find(folder + path) !== undefined).length);
  const best = Math.max(...fits);
  if (best > sample.length / 2) return candidates[fits.indexOf(best)];

  if (rootOf(catalog).find(inside)) return inside;
  if (holdsTopFolder(game, paths)) return '';
  if (namesakes[0] === target) return target;
  return isTopFolder(game, `${name}/`) ? `${name}/` : inside;
}

/** The same for a folder that a new archive is made from. It stands for the top, unless the game's paths start with it. */
export function placeInNewArchive(game: Game, { name, paths }: AddedFolder): string {
  // An export has whole paths, whatever its folder is called.
  const hasWholePaths = holdsTopFolder(game, paths) || paths.includes(REPORT_NAME);
  return isTopFolder(game, `${name}/`) && !hasWholePaths ? `${name}/` : '';
}

const isTopFolder = ({ topFolders = [] }: Game, folder: string): boolean => topFolders.includes(foldPath(folder));

const holdsTopFolder = (game: Game, paths: readonly string[]): boolean =>
  paths.some((path) => isTopFolder(game, path.slice(0, path.indexOf('/') + 1)));

/** A folder and those above it, the innermost first. */
function foldersAround(folder: string): string[] {
  const folders = [];
  for (let path = folder; path !== ''; path = folderOf(path.slice(0, -1))) folders.push(path);
  return folders;
}

/** The path that a file gets when `typed` is given as its new one. A folder means a move into it. */
export function renamedPath(catalog: Catalog, file: number, typed: string): string {
  const path = typed.trim().replaceAll('\\', '/').replace(/^\/+/, '');
  const name = baseName(catalog.path(file));
  if (typed.trim() !== '' && folderOf(path) === path) return path + name;
  const isFolder = path !== catalog.path(file) && path !== '' && rootOf(catalog).find(`${path}/`) !== undefined;
  return isFolder ? `${path}/${name}` : path;
}
