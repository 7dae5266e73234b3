import { foldPath } from '../../model/paths';
import type { Catalog } from '../stack/catalog';
import { compileGlob, isGlob } from './glob';
import { inNaturalOrder } from './natural-order';
import { spellingsOf } from './spellings';

/** Sorting more than this would hold up typing, and nobody reads so many; they stay in the archive's order. */
const MAX_SORTED = 10_000;

/** Bits, so that both can be asked for. */
const MATCH = 1;
const EXACT = 2;

/** The shown files whose path contains `text` or matches it as a glob, or whose label contains it. */
export async function filterFiles(catalog: Catalog, text: string): Promise<number[]> {
  const typed = text.trim();
  const ranks = await rankFiles(catalog, typed, isGlob(typed));
  const wanted = typed.toLowerCase();
  catalog.labels?.forEach((label, file) => {
    if (!ranks[file] && label.toLowerCase().includes(wanted)) ranks[file] = MATCH;
  });
  const exact = ranks.includes(EXACT) ? filesRanked(catalog, ranks, EXACT) : [];
  exact.sort((a, b) => Number(catalog.isSecondary(a)) - Number(catalog.isSecondary(b)));
  const others = filesRanked(catalog, ranks, MATCH);
  const sorted = others.length > MAX_SORTED ? others : inNaturalOrder(others, (file) => catalog.path(file));
  return exact.length > 0 ? exact.concat(sorted) : sorted;
}

/** The shown files whose whole path matches a glob, in the archive's order. */
export async function globFiles(catalog: Catalog, glob: string): Promise<number[]> {
  return filesRanked(catalog, await rankFiles(catalog, glob, true), MATCH | EXACT);
}

async function rankFiles(catalog: Catalog, text: string, asGlob: boolean): Promise<Uint8Array> {
  const ranks = new Uint8Array(catalog.count);
  for (const [index, layer] of catalog.layers.entries()) {
    const paths = catalog.pathsOfLayer(index);
    const base = catalog.bases[index];
    for (const spelling of await spellingsOf(text, layer)) {
      const needle = foldPath(spelling);
      if (asGlob) {
        const glob = compileGlob(needle);
        paths.forEachContaining(glob.literal, (entry) => {
          if (glob.test(paths.foldedAt(entry))) ranks[base + entry] ||= MATCH;
        });
      }
      // A name may itself contain a star or a question mark.
      paths.forEachContaining(needle, (entry, length) => {
        if (length === needle.length) ranks[base + entry] = EXACT;
        else if (!asGlob) ranks[base + entry] ||= MATCH;
      });
    }
  }
  return ranks;
}

function filesRanked({ files }: Catalog, ranks: Uint8Array, wanted: number): number[] {
  let count = 0;
  for (let i = 0; i < files.length; i++) if (ranks[files[i]] & wanted) count++;
  // Growing to half a million by pushing takes several times as long.
  const accepted = Array<number>(count);
  for (let i = 0, at = 0; at < count; i++) if (ranks[files[i]] & wanted) accepted[at++] = files[i];
  return accepted;
}
