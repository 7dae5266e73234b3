import { invalid } from '../bytes/errors';
import type { Pool } from '../workspace/pool';
import { describePieces, placeOf } from '../workspace/search/hits';
import { checkPattern, type Pattern } from '../workspace/search/pattern';
import { type FileHits, searchFiles } from '../workspace/search/search';
import type { Catalog } from '../workspace/stack/catalog';
import { plainFindings } from './findings';
import { jobOf } from './session';
import type { SearchOptions } from './types/options';
import type { Hit, SearchResult } from './types/results';

/** Refuses a pattern that cannot be searched for. */
export function patternOf({ text, regex, hex, mentions, matchCase }: SearchOptions): Pattern {
  const given = Object.entries({ text, regex, hex, mention: mentions }).filter(([, typed]) => typed !== undefined);
  if (given.length !== 1) throw invalid('say what to search for, with one of text, regex, hex and mentions');
  const pattern = { kind: given[0][0], text: given[0][1], matchCase } as Pattern;
  checkPattern(pattern);
  return pattern;
}

export async function searchContents(
  catalog: Catalog,
  files: ArrayLike<number>,
  options: SearchOptions,
  pool: Pool,
  onHits: (hits: Hit[]) => unknown,
): Promise<SearchResult> {
  const filesWithHits = new Set<number>();
  let hitCount = 0;
  const emit = async (piece: FileHits[]): Promise<void> => {
    for (const { file } of piece) filesWithHits.add(catalog.fileOf(file.ref));
    const found = piece.flatMap(({ file: { path, origin, variant }, hits }) =>
      hits.map((hit) => ({ path, ...hit, archive: origin, variant: variant || undefined, place: `${placeOf(hit)}` })),
    );
    hitCount += found.length;
    await onHits(found);
  };
  const { maxHits, maxHitsPerFile } = options;
  const request = { pattern: patternOf(options), maxHits, maxHitsPerFile };
  const result = await searchFiles(catalog, files, request, pool, { ...jobOf(options, 'Searching'), emit });
  return {
    searched: files.length,
    filesWithHits: filesWithHits.size,
    hitCount,
    isCapped: result.isCapped,
    findings: plainFindings(result.findings),
    notes: result.searchedInPieces.map(describePieces),
  };
}
