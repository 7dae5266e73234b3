import { type FileGroup, runBatches } from '../bulk/run-batches';
import { chosenEncodingsOf, traitsOf } from '../decode/traits';
import { type Finding, findingsOf } from '../findings';
import type { Pool } from '../pool';
import type { Call } from '../service';
import { resident } from '../service';
import type { Catalog } from '../stack/catalog';
import { type FileRow, fileRow } from '../tree/rows';
import type { Hit } from './hits';
import { checkPattern, type Pattern } from './pattern';
import type { ItemHits } from './tasks';

export interface SearchOptions {
  pattern: Pattern;
  maxHits?: number;
  maxHitsPerFile?: number;
}

/** A file with many hits comes in several of these, one after the other. */
export interface FileHits {
  file: FileRow;
  hits: Hit[];
  /** The file has more hits than `maxHitsPerFile`. */
  isCut: boolean;
}

export interface SearchResult {
  /** There are more than `maxHits`. */
  isCapped: boolean;
  /** The entries that could not be read. */
  findings: Finding[];
  /** The paths of the files that were too large to search whole for an expression. */
  searchedInPieces: string[];
}

/** Searches the contents of `files` in the pool, and emits the hits in the order in which the files lie on disk. */
export async function searchFiles(
  catalog: Catalog,
  files: ArrayLike<number>,
  { pattern, maxHits = Infinity, maxHitsPerFile = Infinity }: SearchOptions,
  pool: Pool,
  call: Call<FileHits[]>,
): Promise<SearchResult> {
  checkPattern(pattern);
  const result: SearchResult = { isCapped: false, findings: [], searchedInPieces: [] };
  const capped = new AbortController();
  let room = maxHits;

  async function deliver(found: readonly ItemHits[], group: FileGroup): Promise<void> {
    const piece: FileHits[] = [];
    for (const { item, hits, isCut = false } of found) {
      if (result.isCapped) break;
      result.isCapped = hits.length > room;
      const kept = hits.slice(0, room);
      room -= kept.length;
      if (kept.length > 0 || !result.isCapped) {
        piece.push({ file: fileRow(catalog, group.files[item]), hits: kept, isCut });
      }
    }
    if (piece.length > 0) await call.emit(piece);
    if (result.isCapped) capped.abort();
  }

  async function search(group: FileGroup, signal: AbortSignal, turn: Promise<void>): Promise<void> {
    const { batch, isHuge } = group;
    const { archive } = catalog.layerOf(group.files[0]);
    const { codePage } = traitsOf(catalog, group.files[0]);
    const encodings = chosenEncodingsOf(catalog, group.files);
    const inTurn = (found: ItemHits[]): Promise<void> => turn.then(() => deliver(found, group));
    const { found, outcomes, inPieces } = await pool.tasks.search.searchBatch(
      { batch, isHuge, pattern, codePage, encodings, strings: resident(archive.records?.strings), maxHitsPerFile },
      { signal, onPiece: inTurn },
    );
    result.searchedInPieces.push(...inPieces.map((item) => catalog.path(group.files[item])));
    await inTurn(found);
    outcomes.forEach(({ failure }, item) => {
      if (failure) result.findings.push(...findingsOf(catalog, group.files[item], { failure }));
    });
  }

  let latest = Promise.resolve();
  try {
    const job = { signal: AbortSignal.any([call.signal, capped.signal]), progress: call.progress };
    await runBatches(catalog, files, pool, job, {
      run(group, signal) {
        latest = search(group, signal, latest);
        return latest;
      },
      take() {},
    });
  } catch (error) {
    if (!result.isCapped) throw error;
  }
  return result;
}
