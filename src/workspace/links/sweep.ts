import { pause } from '../../bytes/pause';
import type { Job } from '../../model/job';
import type { Pool } from '../pool';
import { heldRecordsOf, type RecordLayer, type RecordVisitor } from '../records/held-records';
import type { Catalog } from '../stack/catalog';

/** A few dozen milliseconds of scanning. */
const SLICE = 4000;

/**
 * Visits each shown record of a catalog once, while the pool is still unpacking others. The visitor's last argument
 * is the file. Runs that overlap share the work, and one that is cancelled leaves the rest to the next.
 */
export function sweep(
  catalog: Catalog,
  visitorFor: (layer: RecordLayer) => RecordVisitor,
): (pool: Pool, job: Job) => Promise<void> {
  const records = heldRecordsOf(catalog);
  const isVisited = new Uint8Array(catalog.count);
  const unvisited = (files: Uint32Array): Uint32Array => files.filter((file) => !isVisited[file]);
  let rest = records.files;
  let current: Uint32Array;
  const scan = records.scanner((layer) => {
    const visit = visitorFor(layer);
    return (words, start, end, index) => visit(words, start, end, current[index]);
  });
  const visitAll = (files: Uint32Array): void => {
    current = unvisited(files);
    scan(current);
    for (const file of current) isVisited[file] = 1;
  };

  return async (pool, job) => {
    await records.load(rest, pool, job, (share) => share.length <= SLICE && visitAll(share));
    // What was unpacked before comes in one large share. The pauses let this thread serve the tree.
    for (rest = unvisited(rest); rest.length > 0;) {
      job.signal.throwIfAborted();
      visitAll(rest.subarray(0, SLICE));
      rest = rest.subarray(SLICE);
      await pause();
    }
  };
}
