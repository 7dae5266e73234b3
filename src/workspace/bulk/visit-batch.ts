import { loadDecoder } from '../../archives';
import { Arena } from '../../bytes/arena';
import type { Bytes } from '../../bytes/arrays';
import { RummageError, toFailure } from '../../bytes/errors';
import { KiB, MiB } from '../../bytes/limits';
import { type ByteSource, withHeldRange } from '../../bytes/source';
import type { Job } from '../../model/job';
import type { Host } from '../host';
import type { Item } from '../stack/item';
import { type Batch, itemsOf, type Outcome } from './batch';
import { type OpenedEntry, openItem, openOrigin } from './open-item';

/** A read costs about as much as this many bytes, so smaller gaps are read through. */
const MAX_GAP = 256 * KiB;
const MAX_WINDOW = 16 * MiB;

const ARENA_SIZE = MiB;
/** Scratch memory for the next batch of this thread. An arena is zeroed as it is used, so nothing carries over. */
const idleArenas: Arena[] = [];

interface VisitOptions {
  /** See `ReadContext`. */
  thorough?: boolean;
  /** Set where `visit` keeps none of the bytes it reads. The next entry is then decoded into the same memory. */
  isTransient?: boolean;
}

interface ReadWindow {
  start: number;
  end: number;
  /** One past the last item that it serves. */
  itemsEnd: number;
}

/**
 * Decodes a batch through a few large reads, and hands each entry to `visit`.
 * An entry that fails, in either step, fails alone; a file that cannot be read at all ends the job.
 */
export async function visitBatch<T>(
  batch: Batch,
  host: Host,
  job: Job,
  visit: (entry: OpenedEntry, index: number) => Promise<T>,
  { thorough = false, isTransient = false }: VisitOptions = {},
): Promise<Outcome<T>[]> {
  const { origin } = batch;
  const items = itemsOf(batch);
  const source = openOrigin(origin, await loadDecoder(origin.decoder), host);
  const arena = isTransient ? (idleArenas.pop() ?? new Arena(ARENA_SIZE)) : undefined;

  async function visitItem(index: number, held: ByteSource): Promise<Outcome<T>> {
    let warnings: string[] | undefined;
    const warn = (message: string): void => void (warnings = [...new Set(warnings).add(message)]);
    const context = { thorough, warn, allocate: arena?.allocate, takeTurn: job.takeTurn };
    arena?.reset();
    try {
      const value = await visit(await openItem(origin, items[index], host, context, held), index);
      return { value, warnings };
    } catch (error) {
      return { ...failedOutcome(error), warnings };
    }
  }

  const outcomes: Outcome<T>[] = [];
  const windows = planWindows(items);
  let nextBytes = readWindow(source, windows[0]);
  for (const [number, { start, itemsEnd }] of windows.entries()) {
    const bytes = await nextBytes;
    // The next window is read while this one is decoded.
    nextBytes = readWindow(source, windows[number + 1]);
    const held = bytes ? withHeldRange(source, start, bytes) : source;
    for (let index = outcomes.length; index < itemsEnd; index++) {
      await job.takeTurn?.();
      job.signal.throwIfAborted();
      outcomes.push(await visitItem(index, held));
    }
    if (bytes && isTransient) source.release?.(bytes);
  }
  if (arena) idleArenas.push(arena);
  return outcomes;
}

/** `visitBatch` for a visitor that takes each content whole and keeps none of it. */
export const visitContents = <T>(
  batch: Batch,
  host: Host,
  job: Job,
  visit: (content: Bytes, index: number) => T,
  { thorough = false } = {},
): Promise<Outcome<T>[]> =>
  visitBatch(batch, host, job, async (entry, index) => visit(await entry.read(), index), {
    thorough,
    isTransient: true,
  });

/** Rethrows what concerns the whole job and not one entry. */
export function failedOutcome(error: unknown): Outcome<never> {
  const failure = toFailure(error);
  if (failure.kind === 'unreadable' || failure.kind === 'cancelled') throw error;
  const partial = error instanceof RummageError ? error.partial : undefined;
  return { failure, partial: partial?.slice() };
}

function planWindows(items: readonly Item[]): ReadWindow[] {
  const windows: ReadWindow[] = [];
  items.forEach(({ plan: { offset, length } }, index) => {
    const last = windows.at(-1);
    // A huge entry stays out of the window, and its decoder reads it in parts.
    const end = length > MAX_WINDOW ? offset : offset + length;
    if (last && offset >= last.start && offset - last.end <= MAX_GAP && end - last.start <= MAX_WINDOW) {
      last.end = Math.max(last.end, end);
      last.itemsEnd = index + 1;
    } else {
      windows.push({ start: offset, end, itemsEnd: index + 1 });
    }
  });
  return windows;
}

/** Gives nothing where the window cannot be read. Each entry is then read alone, so only the damaged ones fail. */
async function readWindow(source: ByteSource, window: ReadWindow | undefined): Promise<Bytes | undefined> {
  if (!window || window.start < 0 || window.end === window.start) return undefined;
  return source.read(window.start, window.end - window.start).catch(() => undefined);
}
