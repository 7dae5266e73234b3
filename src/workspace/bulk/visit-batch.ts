import { loadDecoder } from '../../archives';
import { Arena } from '../../bytes/arena';
import type { Bytes } from '../../bytes/arrays';
import { RummageError, toFailure } from '../../bytes/errors';
import { KiB, MiB } from '../../bytes/limits';
import { type ByteSource, withHeldRange } from '../../bytes/source';
import type { Job } from '../../model/job';
import type { Host } from '../host';
import { type Item } from '../stack/item';
import { type Batch, itemsOf, type Outcome } from './batch';
import { type OpenedEntry, openItem, openOrigin } from './open-item';

/** A read costs about as much as this many bytes, so smaller gaps are read through. */
const MAX_GAP = 256 * KiB;
const MAX_WINDOW = 16 * MiB;

const ARENA_SIZE = MiB;
const idleArenas: Arena[] = [];

type ContentVisitor<T> = (content: Bytes, index: number) => T;

interface VisitOptions<T> {
  /** See `ReadContext`. */
  thorough?: boolean;
  /** Set where `visit` keeps none of the bytes it reads. The next entry is then decoded into the same memory. */
  isTransient?: boolean;
  /** Takes the place of `visit` for entries that can be decoded without waiting. */
  visitAtOnce?: ContentVisitor<T>;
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
  { thorough = false, isTransient = false, visitAtOnce }: VisitOptions<T> = {},
): Promise<Outcome<T>[]> {
  const { origin } = batch;
  const items = itemsOf(batch);
  const decoder = await loadDecoder(origin.decoder);
  const source = openOrigin(origin, decoder, host);
  const windows = planWindows(items);
  const outcomes: Outcome<T>[] = [];
  let warnings: string[] | undefined;
  const warn = (message: string): void => {
    warnings ??= [];
    if (!warnings.includes(message)) warnings.push(message);
  };
  const arena = isTransient ? (idleArenas.pop() ?? new Arena(ARENA_SIZE)) : undefined;
  const context = { thorough, warn, allocate: arena?.allocate };

  const visitItem = async (index: number, held: ByteSource): Promise<Outcome<T>> => {
    warnings = undefined;
    arena?.reset();
    try {
      const value = await visit(await openItem(origin, items[index], host, context, held), index);
      return { value, warnings };
    } catch (error) {
      return { ...failedOutcome(error), warnings };
    }
  };

  // The waits of `visitItem` cost as much as decoding a record.
  const tryAtOnce = (index: number, window: Bytes, start: number): Outcome<T> | undefined => {
    const { plan, patches } = items[index];
    const from = plan.offset - start;
    if (!visitAtOnce || !decoder.decodeStored || plan.source || plan.checksum || patches) return undefined;
    if (from + plan.length > window.length) return undefined;
    try {
      const content = decoder.decodeStored(window.subarray(from, from + plan.length), plan.size, origin.shared);
      return { value: visitAtOnce(content, index) };
    } catch (error) {
      return failedOutcome(error);
    }
  };

  let next = readWindow(source, windows[0]);
  for (const [number, { start, itemsEnd }] of windows.entries()) {
    const bytes = await next;
    const held = bytes ? withHeldRange(source, start, bytes) : source;
    next = readWindow(source, windows[number + 1]);
    for (let index = outcomes.length; index < itemsEnd; index++) {
      const turn = job.takeTurn?.();
      if (turn) await turn;
      job.signal.throwIfAborted();
      outcomes.push((bytes && tryAtOnce(index, bytes, start)) ?? (await visitItem(index, held)));
    }
    if (bytes && isTransient) source.release?.(bytes);
  }
  if (arena) idleArenas.push(arena);
  return outcomes;
}

/** `visitBatch` for a visitor that takes each content whole, keeps none of it and waits for nothing. */
export function visitContents<T>(
  batch: Batch,
  host: Host,
  job: Job,
  visit: ContentVisitor<T>,
  { thorough = false } = {},
): Promise<Outcome<T>[]> {
  const options = { thorough, isTransient: true, visitAtOnce: visit };
  return visitBatch(batch, host, job, async (entry, index) => visit(await entry.read(), index), options);
}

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
    // A huge entry is left to read for itself, in parts.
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

/** Where a window cannot be read whole, each entry reads for itself and meets its own error. */
async function readWindow(source: ByteSource, window: ReadWindow | undefined): Promise<Bytes | undefined> {
  if (!window || window.start < 0 || window.end === window.start) return undefined;
  return source.read(window.start, window.end - window.start).catch(() => undefined);
}
