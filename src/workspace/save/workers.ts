import { MiB } from '../../bytes/limits';
import type { Packer, SaveRequest } from '../../model/saving';
import type { Host } from '../host';
import type { Pool } from '../pool';
import { clientOf, invokeLocally } from '../service';

/** Less than this is packed before a thread would have started. */
const MIN_BYTES_FOR_THREADS = 2 * MiB;

export function isLarge({ entries }: SaveRequest): boolean {
  let total = 0;
  return entries.some(({ size }) => size < 0 || (total += size) >= MIN_BYTES_FOR_THREADS);
}

/** It serves only the tasks of saving. */
export const poolOnThisThread = (host: Host): Pool => ({
  size: 1,
  tasks: clientOf(invokeLocally({ save: () => import('./tasks') }, host)) as Pool['tasks'],
});

export const packerOf = ({ size, tasks }: Pool): Packer => ({
  threadCount: size,
  // The batch is copied and not moved, since the pool sends it again if its thread has to be replaced.
  pack: (batch, signal) => tasks.save.pack(batch, { signal, endsByItself: true }),
});
