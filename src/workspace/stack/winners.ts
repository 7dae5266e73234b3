import type { Catalog, FileRef } from './catalog';

/** The entry that decides what a file's path holds. It is a deletion where a higher layer deletes the path. */
export const winnerOf = (catalog: Catalog, file: number): number =>
  catalog.isShown(file) ? file : catalog.copiesOf(file)[0];

/** What now stands for a file that won earlier. `path` finds it once its own entry has left the catalog. */
export function successorOf(catalog: Catalog, ref: FileRef, path?: string): number | undefined {
  const isPresent = catalog.layers.some(({ id }) => id === ref.layer);
  const winner = isPresent ? winnerOf(catalog, catalog.fileOf(ref)) : undefined;
  if (winner !== undefined && catalog.isShown(winner)) return winner;
  return (path === undefined ? undefined : catalog.find(path)) ?? winner;
}
