import type { Catalog, FileRef } from '../stack/catalog';
import { filterFiles } from './filter';
import { rootOf } from './folders';

/** A set of files that the user points at. The folder `''` is everything. */
export type Scope = { folder: string } | { filter: string } | { folders: string[]; files: FileRef[] };

export async function filesIn(catalog: Catalog, scope: Scope): Promise<readonly number[]> {
  const below = (folder: string): readonly number[] => Array.from(rootOf(catalog).find(folder)?.descendants ?? []);
  if ('folder' in scope) return below(scope.folder);
  if ('filter' in scope) return filterFiles(catalog, scope.filter);
  return [...new Set([...scope.folders.flatMap(below), ...scope.files.map((ref) => catalog.fileOf(ref))])];
}
