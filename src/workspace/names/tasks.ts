import { loadDecoder } from '../../archives';
import { standalone } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import type { NameClues } from '../../model/archive';
import type { Batch, Outcome } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import type { Call } from '../service';

/** More than any script or table that mentions files. */
const SCANNED_BYTES = 64 * MiB;

export async function findClues(
  { batch, wanted }: { batch: Batch; wanted: unknown },
  call: Call,
  host: Host,
): Promise<Outcome<NameClues>[]> {
  const decoder = await loadDecoder(batch.origin.decoder);
  return visitBatch(batch, host, call, async ({ content }) => {
    const clues = decoder.names?.findClues(await content.read(0, Math.min(content.size, SCANNED_BYTES)), wanted);
    return { names: clues?.names.map(standalone) ?? [], extension: clues?.extension };
  });
}
