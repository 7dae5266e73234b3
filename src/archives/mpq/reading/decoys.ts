import { MiB } from '../../../bytes/limits';
import { withHeldRange } from '../../../bytes/source';
import type { Job } from '../../../model/job';
import { isIntact, openMpqEntry, QUIET, READ_AT_ONCE } from '../entries/entry';
import type { MpqStorage } from './storage';

const WINDOW_SIZE = 4 * MiB;
/** Sectors of the usual size do not pack better than this. */
const UNLIKELY_RATIO = 200;

/**
 * Tries the entries of a map that may have been planted, and marks those that cannot be read.
 * An unprotected map has no such entries, so nothing is read for it.
 */
export async function markDecoys(storage: MpqStorage, job: Job): Promise<void> {
  const { source, shared, names } = storage;
  const rivals = new Set(names.namesakes.flat());
  const suspects = [...new Set([...rivals, ...misplacedEntries(storage).filter((entry) => !names.isGameFile(entry))])]
    .map((entry) => ({ entry, plan: storage.plan(entry) }))
    .sort((a, b) => a.plan.offset - b.plan.offset);

  let held = source;
  let heldEnd = 0;
  for (const { entry, plan } of suspects) {
    if (plan.offset + READ_AT_ONCE > heldEnd) {
      job.signal.throwIfAborted();
      job.progress(plan.offset, source.size);
      held = withHeldRange(source, plan.offset, await source.read(plan.offset, WINDOW_SIZE));
      heldEnd = plan.offset + WINDOW_SIZE;
    }
    const isReadable = await isIntact(async () => {
      const content = await openMpqEntry(held, plan, shared, QUIET);
      if (rivals.has(entry)) await content.read(0, 1);
    });
    if (!isReadable) names.markUnreadable(entry);
  }
}

/** Real files lie side by side inside the archive. These overlap, stick out, or have too little room for their size. */
function misplacedEntries(storage: MpqStorage): number[] {
  const { storedSizes, sizes } = storage.located.directory.blocks;
  const spans = Array.from({ length: storage.count }, (_, entry) => {
    const start = storage.offsetOf(entry);
    const block = storage.blockOf(entry);
    return { entry, start, end: start + storedSizes[block], size: sizes[block] };
  })
    .filter(({ size }) => size > 0)
    .sort((a, b) => a.start - b.start);

  let reached = 0;
  return spans.flatMap(({ entry, start, end, size }, index) => {
    const nextStart = spans[index + 1]?.start ?? storage.source.size;
    const isMisplaced = start < reached || end > nextStart || size > (end - start) * UNLIKELY_RATIO;
    reached = Math.max(reached, end);
    return isMisplaced ? [entry] : [];
  });
}
