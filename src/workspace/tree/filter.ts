import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import { Found, type PathList } from '../stack/path-list';
import { compileGlob, isGlob } from './glob';
import { matchLoosely } from './loose-match';
import { loadSpeller, spellingsOf } from './spellings';

/** Sorting more than this would hold up typing, and nobody reads so many; they stay in the archive's order. */
const MAX_SORTED = 10_000;

/** The shown files whose path contains `text` or matches it as a glob, or whose label contains it. If there are none, looser matches. */
export async function filterFiles(catalog: Catalog, text: string): Promise<number[]> {
  const typed = text.trim();
  const ranks = await rankFiles(catalog, typed, isGlob(typed));
  const wanted = typed.toLowerCase();
  catalog.labels?.forEach((label, file) => {
    if (!ranks[file] && label.toLowerCase().includes(wanted)) ranks[file] = Found.part;
  });
  const { exact, parts } = splitByRank(catalog, ranks);
  const others =
    exact.length + parts.length > 0
      ? parts
      : await matchLoosely(catalog, typed, (part) => rankFiles(catalog, part, isGlob(part)));
  exact.sort((a, b) => Number(catalog.isSecondary(a)) - Number(catalog.isSecondary(b)));
  const sorted = others.length > MAX_SORTED ? others : inNaturalOrder(others, (file) => catalog.foldedPath(file));
  return exact.length > 0 ? exact.concat(sorted) : sorted;
}

/** The shown files whose whole path matches a glob, in the archive's order. */
export async function globFiles(catalog: Catalog, glob: string): Promise<number[]> {
  return rankedFiles(catalog, await rankFiles(catalog, glob, true));
}

export type GlobMatcher = (catalog: Catalog, glob: string) => number[];

/** `globFiles` without the wait, for any catalog of these layers. */
export async function loadGlobMatcher(layers: readonly Layer[]): Promise<GlobMatcher> {
  const spellers = new Map(await Promise.all(layers.map(async (layer) => [layer, await loadSpeller(layer)] as const)));
  return (catalog, glob) => {
    const spellings = catalog.layers.map((layer) => spellers.get(layer)?.(glob) ?? [glob]);
    return rankedFiles(catalog, rankSpellings(catalog, spellings, true));
  };
}

const rankedFiles = ({ files }: Catalog, ranks: Uint8Array): number[] =>
  Array.from(files.filter((file) => ranks[file]));

async function rankFiles(catalog: Catalog, text: string, asGlob: boolean): Promise<Uint8Array> {
  return rankSpellings(catalog, await Promise.all(catalog.layers.map((layer) => spellingsOf(text, layer))), asGlob);
}

/** `spellings` has a list for each layer. */
function rankSpellings(catalog: Catalog, spellings: readonly string[][], asGlob: boolean): Uint8Array {
  const ranks = new Uint8Array(catalog.count);
  for (const index of catalog.layers.keys()) {
    const paths = catalog.pathsOfLayer(index);
    const own = ranks.subarray(catalog.bases[index], catalog.bases[index + 1]);
    for (const spelling of spellings[index]) {
      if (asGlob) markMatching(paths, foldPath(spelling), own);
      else paths.markContaining(foldPath(spelling), own);
    }
  }
  return ranks;
}

function markMatching(paths: PathList, pattern: string, ranks: Uint8Array): void {
  const glob = compileGlob(pattern);
  const candidates = new Uint8Array(ranks.length);
  paths.markContaining(glob.literal, candidates);
  for (let entry = 0; entry < candidates.length; entry++) {
    if (!candidates[entry]) continue;
    const path = paths.foldedAt(entry);
    // A name may itself contain a star or a question mark.
    if (path === pattern) ranks[entry] |= Found.whole;
    else if (glob.test(path)) ranks[entry] |= Found.part;
  }
}

function splitByRank({ files }: Catalog, ranks: Uint8Array): { exact: number[]; parts: number[] } {
  const exact = [];
  // Growing to half a million by pushing takes several times as long.
  const others = Array<number>(files.length);
  let count = 0;
  for (let i = 0; i < files.length; i++) {
    const rank = ranks[files[i]];
    if (rank === Found.part) others[count++] = files[i];
    else if (rank !== 0) exact.push(files[i]);
  }
  others.length = count;
  return { exact, parts: others };
}
