import { LOOSE_GAME } from '../../archives/loose';
import type { ArchiveTraits } from '../../model/asset';
import type { Catalog } from '../stack/catalog';

/** Loose files in a game's stack are read as those in its archives are. */
export function traitsOf(catalog: Catalog, file: number): ArchiveTraits {
  const own = catalog.layerOf(file);
  const lacksTraits = own.original.game === LOOSE_GAME && !own.chosenCodePage;
  const { original, chosenCodePage } =
    (lacksTraits && catalog.layers.find((layer) => layer.original.game !== LOOSE_GAME)) || own;
  // An MPQ has no code page. Its names are shown as Western merely because one of them is not UTF-8.
  const usual = original.game === 'blizzard' ? 'utf-8' : original.codePage;
  return { codePage: chosenCodePage ?? usual, game: original.game };
}

/** The encoding that the user has chosen for each of `files`, if any. */
export const chosenEncodingsOf = (catalog: Catalog, files: readonly number[]): (string | undefined)[] =>
  files.map((file) => catalog.layerOf(file).chosenEncodings.get(catalog.entryOf(file)));
