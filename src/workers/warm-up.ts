import type { Job } from '../model/job';
import type { Pool } from '../workspace/pool';
import { API } from './api';
import { adoptWasmInflater } from './wasm-inflater';

const rehearse = async (pool: Pool, job: Job): Promise<void> =>
  (await import('../workspace/samples/rehearsal')).rehearse(pool, job);

/** Gets ready for the first drop and the first clicks. A job that needs any of this meets its failure again. */
export async function warmUp(pool: Pool, job: Job): Promise<void> {
  await adoptWasmInflater();
  for (const step of [() => rehearse(pool, job), API.bytes, API.jobs, API.media, API.links, API.tables]) {
    if (!job.signal.aborted) await step().catch(() => {});
  }
}
