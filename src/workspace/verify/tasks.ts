import type { Bytes } from '../../bytes/arrays';
import { createHasher, loadChecksums } from '../../codecs/checksums';
import type { Checksum } from '../../model/archive';
import { describeMismatch } from '../../model/content';
import type { Batch, Outcome } from '../bulk/batch';
import type { OpenedEntry } from '../bulk/open-item';
import { visitBatch, visitContents } from '../bulk/visit-batch';
import type { Host } from '../host';
import type { Call } from '../service';

/** Reads each entry to its end with every check on, and gives its size. `sums` are the advisory ones, by item. */
export async function verifyBatch(
  { batch, sums, isHuge }: { batch: Batch; sums: Checksum[][]; isHuge: boolean },
  call: Call,
  host: Host,
): Promise<Outcome<number>[]> {
  const mismatches: string[][] = [];
  const sumsOf = (index: number): Checksum[] => sums[index] ?? [];
  const compare = (index: number, found: readonly string[]): void => {
    mismatches[index] = sumsOf(index).flatMap((sum, at) =>
      found[at] === sum.expected ? [] : describeMismatch(sum, found[at]),
    );
  };
  const checkInChunks = async (entry: OpenedEntry, index: number): Promise<number> => {
    compare(index, await sumInChunks(entry, sumsOf(index), call));
    return entry.content.size;
  };
  const checksums = sums.some(({ length }) => length > 0) ? await loadChecksums() : undefined;
  const checkWhole = (content: Bytes, index: number): number => {
    const found = checksums && sumsOf(index).map(({ algorithm }) => checksums.hex(algorithm, content));
    if (found) compare(index, found);
    return content.length;
  };
  const outcomes = await (isHuge
    ? visitBatch(batch, host, call, checkInChunks, { thorough: true, isTransient: true })
    : visitContents(batch, host, call, checkWhole, { thorough: true }));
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
