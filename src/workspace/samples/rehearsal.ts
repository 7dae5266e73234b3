import { NO_BYTES } from '../../bytes/arrays';
import type { Job } from '../../model/job';
import { BLOB_HOST } from '../host';
import { openFiles } from '../intake/open-files';
import type { Pool } from '../pool';
import { nodesOf } from '../tree/rows';
import { verify } from '../verify/verify';
import { Workspace } from '../workspace';
import { writeArchive } from './write';

/** Enough for the engine to find the loops worth optimising. */
const ENTRY_COUNT = 4000;
const ROUNDS = 3;

/**
 * Opens a made-up archive and throws it away, so that the first real one meets optimised code.
 * Cold, an MPQ takes more than twice as long to open; the tree's code, which all formats share, gains too.
 * Reading it through starts the pool's threads.
 */
export async function rehearse(pool: Pool, job: Job): Promise<void> {
  const files = Array.from({ length: ENTRY_COUNT }, (_, index) => ({
    path: `folder${index % 7}/part${index % 31}/file${index * 7919}.dat`,
    bytes: NO_BYTES,
  }));
  const inputs = [{ path: 'rehearsal', source: new Blob([await writeArchive('mpq-v1', files)]) }];
  for (let round = 0; round < ROUNDS && !job.signal.aborted; round++) {
    const { stacks } = await openFiles(new Workspace(BLOB_HOST, pool), { inputs }, job);
    await nodesOf(stacks[0].catalog, { kind: 'tree', expanded: [] });
    await nodesOf(stacks[0].catalog, { kind: 'contents', of: { filter: 'file' } });
    await verify(stacks[0], pool, job);
  }
}
