import { loose, looseArchive } from '../../archives/loose';
import { type Bytes, utf8 } from '../../bytes/arrays';
import type { LooseRules } from '../../model/game';
import { extensionOf, folderOf, foldPath } from '../../model/paths';
import { type Input, Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import { cameInFolder } from './roles';

function nameFor(files: readonly Input[]): string {
  const name = files[0].path.split('/')[0];
  return files.length === 1 || cameInFolder(files[0]) ? name : `${name} and ${files.length - 1} more`;
}

/** Files that belong to no game. */
export const looseLayer = (files: readonly Input[]): Layer =>
  new Layer({ path: nameFor(files), source: files[0].source }, loose, looseArchive(files));

/** The names are spelled as in the game's archives, so that each file hides the entry that it stands for. */
async function gameLayer(path: string, files: readonly Input[], rules: LooseRules): Promise<Layer> {
  const encode = await rules.loadNameEncoder();
  const nameOf = (name: string): Bytes => {
    try {
      return encode(name);
    } catch {
      // The game cannot ask for such a name, but the file is still listed.
      return utf8(name);
    }
  };
  return new Layer({ path, source: files[0].source }, loose, {
    ...looseArchive(files, nameOf),
    codePage: rules.codePage,
  });
}

/** The files are sorted, since kept edits go by their numbers and a browser lists a folder in any order. */
export async function folderLayer(path: string, files: readonly Input[], rules: LooseRules): Promise<Layer> {
  const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return Object.assign(await gameLayer(path, sorted, rules), { diskPaths: sorted.map((file) => file.path) });
}

/** A layer for each folder that the game reads beside the outermost of its `archives`. */
export async function looseFolderLayers(
  { game: { looseRules } }: Stack,
  archives: readonly Layer[],
  inputs: readonly Input[],
): Promise<Layer[]> {
  if (!looseRules || archives.length === 0) return [];
  const [root] = archives.map(({ path }) => folderOf(path)).sort((a, b) => a.split('/').length - b.split('/').length);
  const below = inputs.flatMap(({ path, source }) =>
    path.startsWith(root) ? { path: path.slice(root.length), source } : [],
  );
  const layers: Layer[] = [];
  for (const folder of looseRules.folders) {
    const files = below.filter(({ path }) => foldPath(path).startsWith(folder));
    if (files.length > 0) layers.push(await folderLayer(root + nameFor(files), files, looseRules));
  }
  return layers;
}

/** A layer for each of the files that are of use only together with the game's archives. */
export async function companionLayers({ game: { looseRules } }: Stack, inputs: readonly Input[]): Promise<Layer[]> {
  if (!looseRules) return [];
  const files = inputs.filter(
    (input) => !cameInFolder(input) && looseRules.extensions.includes(extensionOf(input.path)),
  );
  return Promise.all(
    files.map(async (file) => Object.assign(await gameLayer(file.path, [file], looseRules), { isCompanion: true })),
  );
}
