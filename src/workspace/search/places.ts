import { baseName, foldPath } from '../../model/paths';
import type { Catalog } from '../stack/catalog';
import { filterFiles } from '../tree/filter';
import { type Folder, rootOf } from '../tree/folders';
import { type Row, rowOf } from '../tree/rows';

const MAX_FOLDERS = 5;

/**
 * The files and folders to offer for typed words, the likeliest first.
 * Each word must stand in the path or the display name, in any order.
 */
export async function findPlaces(catalog: Catalog, typed: string, limit: number): Promise<Row[]> {
  const wanted = foldPath(typed.trim().normalize('NFC'));
  if (wanted === '') return [];
  const rankOf = (names: string[], path: string): number => {
    if (path === wanted) return 0;
    if (names.some((name) => name === wanted || name.startsWith(`${wanted}.`))) return 1;
    if (names.some((name) => name.startsWith(wanted))) return 2;
    return names.some((name) => name.includes(wanted)) ? 3 : 4;
  };

  const words = typed.trim().split(/\s+/);
  const [first, ...others] = await Promise.all(words.map((word) => filterFiles(catalog, word)));
  const required = others.map((files) => new Set(files));
  // The candidates are grouped by rank. Only the best few are wanted, so nothing is sorted.
  const ranked: number[][] = [[], [], [], [], []];
  for (const file of first) {
    if (!required.every((files) => files.has(file))) continue;
    const path = catalog.foldedPath(file);
    const rivals = ranked[rankOf([baseName(path), catalog.labels?.get(file)?.toLowerCase() ?? ''], path)];
    if (rivals.length < limit) rivals.push(file);
  }

  const asFolder = wanted.replace(/\/$/, '');
  const foldersByRank = ranked.map((): Folder[] => []);
  const folders = [...rootOf(catalog).folders];
  // The list grows as it is walked, so the shallowest come first.
  for (let at = 0, offered = 0; at < folders.length && offered < MAX_FOLDERS; at++) {
    for (const child of folders[at].folders) folders.push(child);
    const path = foldPath(folders[at].path).slice(0, -1);
    if (!path.includes(asFolder, path.lastIndexOf('/') + 2 - asFolder.length)) continue;
    foldersByRank[path === asFolder ? 0 : rankOf([baseName(path)], path)].push(folders[at]);
    offered++;
  }
  return ranked
    .flatMap((files, rank) => [...foldersByRank[rank], ...files])
    .slice(0, limit)
    .map((node) => rowOf(catalog, node));
}
