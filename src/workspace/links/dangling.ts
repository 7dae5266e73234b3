import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import type { Stack } from '../stack/stack';
import type { LinkGraph } from './graph';

export interface DanglingLinks {
  graph: LinkGraph;
  /** Each use, with the path that it names, in the order of those paths. */
  uses: number[];
  paths: string[];
  pathCount: number;
  /** Links into these were left out: nothing can be said of an archive that is not open. */
  unopenedArchives: string[];
}

/** The links that lead nowhere, from the files of one layer or of all, whose path contains `filter`. */
export function danglingLinks(graph: LinkGraph, layer?: number, filter = ''): DanglingLinks {
  const { catalog } = graph;
  const found: DanglingLinks = { graph, uses: [], paths: [], pathCount: 0, unopenedArchives: [] };
  const isWanted = (use: number): boolean => layer === undefined || catalog.layerOf(graph.userOf(use)).id === layer;
  const needle = foldPath(filter.trim());
  const missing = [...graph.missing].filter(([, { path }]) => foldPath(path).includes(needle));
  for (const [target, { path, unopenedArchive: unopened }] of inNaturalOrder(missing, ([, { path }]) => path)) {
    const uses = graph.usesOf(target).filter(isWanted);
    if (uses.length === 0) continue;
    if (unopened) {
      if (!found.unopenedArchives.includes(unopened)) found.unopenedArchives.push(unopened);
      continue;
    }
    found.pathCount++;
    for (const use of uses) {
      found.uses.push(use);
      found.paths.push(path);
    }
  }
  return found;
}

/** The name of the game's own database, if the stack lacks it. */
export function missingBaseOf({ game, catalog }: Pick<Stack, 'game' | 'catalog'>): string | undefined {
  const base = game.recordRules?.baseDatabase;
  return catalog.layers.some(({ name }) => name.toLowerCase() === base) ? undefined : base;
}
