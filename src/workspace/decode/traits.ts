import { LOOSE_GAME } from '../../archives/loose';
import type { Archive } from '../../model/archive';
import type { ArchiveTraits } from '../../model/asset';
import { SPELLINGS } from '../../model/paths';
import type { Catalog } from '../stack/catalog';

/** Loose files in a game's stack are read as those in its archives are. */
export function traitsOf(catalog: Catalog, file: number): ArchiveTraits {
  const own = catalog.layerOf(file);
  const isUntold = own.original.game === LOOSE_GAME && own.codePage === own.original.codePage;
  const { original, codePage } =
    (isUntold && catalog.layers.find((layer) => layer.original.game !== LOOSE_GAME)) || own;
  return { codePage: textCodePage(original, codePage), game: original.game };
}

/** `shown` is the code page of the archive's names, which does not always speak for the text in its files. */
function textCodePage({ codePage: own, game }: Archive, shown: string): string {
  // The Western spelling is only a way to show Korean names.
  if (own === SPELLINGS.korean && shown === SPELLINGS.western) return own;
  // An MPQ has no code page. Its names are shown as Western merely because one of them is not UTF-8.
  return game === 'blizzard' && shown === own ? 'utf-8' : shown;
}
