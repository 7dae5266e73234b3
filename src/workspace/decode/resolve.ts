import { isNameOf } from '../../assets';
import { commonGame, gameOf } from '../../games';
import type { Reference } from '../../model/asset';
import type { Game } from '../../model/game';
import { baseName, folderOf, foldPath, withoutExtension } from '../../model/paths';
import { perCatalog } from '../stack/catalog';

/** Gives the path of the file that `reference` means when the file at `from` names it. `gamePaths` are where its game looks. */
export type Resolver = (reference: Reference, from: string, gamePaths: readonly string[]) => string | undefined;

/** The files that references are looked for in. */
export interface PathIndex {
  /** A path in any case, as the file's own path spells it. */
  find(path: string): string | undefined;
  /** The paths whose `stemOf` is this. */
  withStem(stem: string): readonly string[];
}

/** A file's folded name without its extension. */
export const stemOf = (path: string): string => withoutExtension(baseName(foldPath(path)));

/** The game's rule comes first, then the paths as they are named, and last the files of the same name. */
export function resolver(index: PathIndex): Resolver {
  return (reference, from, gamePaths) => {
    const { path, fallbacks = [], namesake } = reference;
    const candidates = [...gamePaths, ...[path, ...fallbacks].flatMap((named) => readingsOf(named, from))];
    for (const candidate of candidates) {
      const found = index.find(candidate);
      if (found !== undefined) return found;
    }
    if (!namesake) return undefined;
    const merit = (other: string): number =>
      2 * Number(folderOf(foldPath(other)) === folderOf(foldPath(from))) +
      Number(baseName(foldPath(other)) === baseName(foldPath(path)));
    const namesakes = index.withStem(stemOf(path)).filter((other) => isNameOf(namesake, other));
    return namesakes.sort((a, b) => merit(b) - merit(a))[0];
  };
}

/** A bare name most likely lies beside the file that names it, and a path with folders starts at the top. */
export function readingsOf(named: string, from: string): string[] {
  const path = named.replaceAll('\\', '/');
  const steps: string[] = [];
  for (const step of (folderOf(from) + path).split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return path.includes('/') ? [path, steps.join('/')] : [steps.join('/'), path];
}

/** An archive such as a patch may tell only the family of its game, so the game is worked out from all layers. */
export const gameOfStack = perCatalog(({ layers }): Game | undefined => {
  const games = layers.map(gameOf);
  const [first] = games.filter((game) => game.linkRules || game.family);
  return first && games.reduce((known, game) => commonGame(known, game) ?? known, first);
});

const filesByStem = perCatalog((catalog) => {
  const files = new Map<string, number[]>();
  for (const file of catalog.files) {
    const stem = stemOf(catalog.foldedPath(file));
    if (!files.get(stem)?.push(file)) files.set(stem, [file]);
  }
  return files;
});

export const resolverOf = perCatalog((catalog) =>
  resolver({
    find(path) {
      const file = catalog.find(path);
      return file === undefined ? undefined : catalog.path(file);
    },
    withStem: (stem) => catalog.paths(filesByStem(catalog).get(stem) ?? []),
  }),
);
