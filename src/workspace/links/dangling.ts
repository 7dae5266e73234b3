import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import type { Stack } from '../stack/stack';
import type { LinkIndex } from './link-index';

export interface DanglingLinks {
  index: LinkIndex;
  /** Each use, with the path that it names, in the order of those paths. */
  uses: number[];
  paths: string[];
  pathCount: number;
  /** Links into these were left out: nothing can be said of an archive that is not open. */
  unopenedArchives: string[];
}

/** The links that lead nowhere, from the records of one layer or of all, whose path contains `filter`. */
export function danglingLinks(index: LinkIndex, layer?: number, filter = ''): DanglingLinks {
  const { catalog } = index;
  const found: DanglingLinks = { index, uses: [], paths: [], pathCount: 0, unopenedArchives: [] };
  const isWanted = (use: number): boolean => layer === undefined || catalog.layerOf(index.userOf(use)).id === layer;
  const needle = foldPath(filter.trim());
  const missing = [...index.missing.values()].filter(({ link }) => link.path.includes(needle));
  for (const { target, link } of inNaturalOrder(missing, ({ link }) => link.path)) {
    const uses = index.usesOf(target).filter(isWanted);
    if (uses.length === 0) continue;
    const unopened = index.rules.unopenedArchiveOf(catalog, link);
    if (unopened) {
      if (!found.unopenedArchives.includes(unopened)) found.unopenedArchives.push(unopened);
      continue;
    }
    found.pathCount++;
    for (const use of uses) {
      found.uses.push(use);
      found.paths.push(link.path);
    }
  }
  return found;
}

/** The name of the game's own database, if the stack lacks it. */
export function missingBaseOf({ game, catalog }: Stack): string | undefined {
  const base = game.recordRules?.baseDatabase;
  return catalog.layers.some(({ name }) => name.toLowerCase() === base) ? undefined : base;
}
