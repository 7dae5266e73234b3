import type { Job } from '../../model/job';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { heldRecordsOf, type RecordLayer, type RecordVisitor } from './held-records';

/** A few dozen milliseconds of scanning. */
const SLICE = 4000;

/** Visits those of `files` that it has not visited yet. By default, these are all shown records. */
export type Sweep = (pool: Pool, job: Job, files?: Uint32Array) => Promise<void>;

/**
 * Visits each record once, while the pool is still unpacking others. The visitor's last argument is the file.
 * Runs that overlap share the work, and one that is cancelled leaves the rest to the next.
 */
export function sweep(catalog: Catalog, visitorFor: (layer: RecordLayer) => RecordVisitor): Sweep {
  const records = heldRecordsOf(catalog);
  const isVisited = new Uint8Array(catalog.count);
  const unvisited = (files: Uint32Array): Uint32Array => files.filter((file) => !isVisited[file]);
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

  return async (pool, job, files = records.files) => {
    await records.load(unvisited(files), pool, job, (batch) => batch.length <= SLICE && visitAll(batch));
    // What was unpacked earlier comes as one large batch, which is visited in slices so that the tree stays responsive.
    for (let rest = unvisited(files); rest.length > 0; rest = rest.subarray(SLICE)) {
      job.signal.throwIfAborted();
      visitAll(rest.subarray(0, SLICE));
      await job.takeTurn?.();
    }
  };
}
