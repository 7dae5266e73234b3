import { createHasher, loadChecksums } from '../../codecs/checksums';
import type { Checksum } from '../../model/archive';
import { describeMismatch } from '../../model/content';
import type { Batch, Outcome } from '../bulk/batch';
import type { OpenedEntry } from '../bulk/open-item';
import { visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import type { Call } from '../service';

/** Reads each entry to its end with every check on, and gives its size. `sums` are the advisory ones, by item. */
export async function verifyBatch(
  { batch, sums, isHuge }: { batch: Batch; sums: Checksum[][]; isHuge: boolean },
  call: Call,
  host: Host,
): Promise<Outcome<number>[]> {
  const mismatches: string[][] = [];
  const check = async (entry: OpenedEntry, index: number): Promise<number> => {
    const wanted = sums[index] ?? [];
    const found = await (isHuge ? sumInChunks(entry, wanted, call) : sumWhole(entry, wanted));
    mismatches[index] = wanted.flatMap((sum, at) =>
      found[at] === sum.expected ? [] : describeMismatch(sum, found[at]),
    );
    return entry.content.size;
  };
  const outcomes = await visitBatch(batch, host, call, check, { thorough: true, isTransient: true });
  mismatches.forEach((messages, index) => {
    if (messages.length === 0) return;
    const { warnings } = outcomes[index];
    // Real archives carry either sign alone on sound content. Both together mean damage.
    outcomes[index] = warnings
      ? { failure: { kind: 'damaged', message: messages[0] }, warnings }
      : { ...outcomes[index], warnings: messages };
  });
  return outcomes;
}

async function sumWhole(entry: OpenedEntry, sums: readonly Checksum[]): Promise<string[]> {
  const content = await entry.read();
  if (sums.length === 0) return [];
  const { hex } = await loadChecksums();
  return sums.map(({ algorithm }) => hex(algorithm, content));
}

async function sumInChunks(entry: OpenedEntry, sums: readonly Checksum[], call: Call): Promise<string[]> {
  const hashers = await Promise.all(sums.map(({ algorithm }) => createHasher(algorithm)));
  for await (const chunk of entry.stream()) {
    call.signal.throwIfAborted();
    for (const hasher of hashers) hasher.update(chunk);
  }
  return hashers.map((hasher) => hasher.digest());
}

/** The sizes of entries that have to be opened to be measured. */
export function measureBatch(batch: Batch, call: Call, host: Host): Promise<Outcome<number>[]> {
  return visitBatch(batch, host, call, async ({ content }) => content.size);
}
