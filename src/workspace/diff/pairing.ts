import { toHex } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { Mark } from '../../model/entries';
import { foldPath } from '../../model/paths';
import type { Catalog } from '../stack/catalog';
import { type Both, mapBoth, type SideName } from './change';

/** The matched pairs, and the unmatched items of each side. */
export interface Pairing<T = number> {
  pairs: Both<T>[];
  left: Both<T[]>;
}

/** Pairs items with equal keys, in their order. An item without a key stays unmatched. */
export function pairBy<T>(items: Both<readonly T[]>, keyOf: (item: T, side: SideName) => unknown): Pairing<T> {
  const { before, after } = items;
  const firstWith = new Map<unknown, number>();
  const nextAlike = new Int32Array(before.length);
  for (let index = before.length - 1; index >= 0; index--) {
    const key = keyOf(before[index], 'before');
    if (key === undefined) continue;
    nextAlike[index] = firstWith.get(key) ?? -1;
    firstWith.set(key, index);
  }
  const isPaired = new Uint8Array(before.length);
  const pairs: Both<T>[] = [];
  const alone: T[] = [];
  for (const item of after) {
    const key = keyOf(item, 'after');
    const index = firstWith.get(key) ?? -1;
    if (index < 0) alone.push(item);
    else {
      firstWith.set(key, nextAlike[index]);
      isPaired[index] = 1;
      pairs.push({ before: before[index], after: item });
    }
  }
  return { pairs, left: { before: before.filter((_, index) => !isPaired[index]), after: alone } };
}

/** The files of both sides of some pairs, with others that have no counterpart. */
export const unpair = (
  pairs: readonly Both<number>[],
  others: Both<number[]> = { before: [], after: [] },
): Both<number[]> => mapBoth(others, (files, side) => [...pairs.map((pair) => pair[side]), ...files]);

/** Whether each version is a single archive, in which case the folders that they are mounted at are ignored. */
const areArchives = ({ before, after }: Both<Catalog>): boolean =>
  before.layers.length === 1 && after.layers.length === 1;

/** The files to compare: those that the game reads. Only an archive that stands alone lists its deletions. */
export function filesOf(catalogs: Both<Catalog>): Both<number[]> {
  const unwanted = Mark.decoy | (areArchives(catalogs) ? 0 : Mark.deletion);
  return mapBoth(catalogs, (catalog) =>
    Array.from(catalog.files).filter(
      (file) =>
        !(catalog.marks(file) & unwanted) && !catalog.layerOf(file).archive.isBookkeeping?.(catalog.entryOf(file)),
    ),
  );
}

export function pathIn(catalogs: Both<Catalog>, side: SideName, file: number, spelling?: 'korean'): string {
  const catalog = catalogs[side];
  const mount = areArchives(catalogs) && catalogs.before.layers[0].mount !== catalogs.after.layers[0].mount;
  return catalog.path(file, spelling).slice(mount ? catalog.layers[0].mount.length : 0);
}

/** Pairs files by path, in any case and spelling, and what is left by the hashes that some formats keep for names. */
export function pairByName(catalogs: Both<Catalog>, files: Both<readonly number[]>): Pairing {
  const named = pairBy(files, (file, side) => {
    const catalog = catalogs[side];
    if (catalog.marks(file) & Mark.nameless && catalog.layerOf(file).archive.names) return undefined;
    const path = foldPath(pathIn(catalogs, side, file, 'korean'));
    return catalog.variant(file) ? `${path}\0${catalog.variant(file)}` : path;
  });
  if (named.left.before.length === 0 || named.left.after.length === 0) return named;

  const keys = mapBoth(catalogs, ({ layers }) => layers.map(({ archive }) => archive.names?.identify([]).keys));
  const hashed = pairBy(named.left, (file, side) => {
    const ofLayer = keys[side][catalogs[side].layerIndexOf(file)];
    return ofLayer && toHex(byteStringAt(ofLayer, catalogs[side].entryOf(file)));
  });
  return { pairs: [...named.pairs, ...hashed.pairs], left: hashed.left };
}
