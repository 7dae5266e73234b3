import { type Bytes, concat, NO_BYTES } from './arrays';
import { damaged, RummageError } from './errors';
import { free } from './free';
import { KiB, MiB } from './limits';

/** Anything with random access: a file, an entry, a deciphered view of either. */
export interface ByteSource {
  readonly size: number;
  /** Comes back short only where the source ends. The result may be shared: copy it before changing it. */
  read(offset: number, length: number): Promise<Bytes>;
  /** Frees the result of a read. It is present only where each read gives a buffer of its own. */
  release?(read: Bytes): void;
}

/** A source as plain data that any thread can open: a blob, bytes, a path that only Node can open, or several end to end. */
export type SourceSpec =
  Blob | { held: Bytes; size: number } | { path: string; size: number } | { parts: SourceSpec[]; size: number };

export function memorySource(bytes: Bytes): ByteSource {
  return { size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

export function blobSource(blob: Blob): ByteSource {
  return {
    size: blob.size,
    release: free,
    async read(offset, length) {
      try {
        return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
      } catch {
        throw changedOnDisk();
      }
    },
  };
}

export const changedOnDisk = (): RummageError =>
  new RummageError('unreadable', 'the file was changed, moved or locked on disk after it was opened. Open it again');

/** A part of `source` as a source of its own. The part must lie inside it. */
export function windowOn(source: ByteSource, start: number, size: number, what: string): ByteSource {
  checkInside(source, start, size, what);
  return { size, read: (offset, length) => source.read(start + offset, lengthWithin(size, offset, length)) };
}

/** Several sources, end to end. */
export function joinedSource(parts: readonly ByteSource[]): ByteSource {
  return {
    size: parts.reduce((sum, { size }) => sum + size, 0),
    async read(offset, length) {
      const reads: Promise<Bytes>[] = [];
      let start = 0;
      for (const part of parts) {
        const [from, to] = [Math.max(0, offset - start), Math.min(part.size, offset + length - start)];
        if (from < to) reads.push(part.read(from, to - from));
        start += part.size;
      }
      return reads.length === 1 ? reads[0] : concat(await Promise.all(reads));
    },
  };
}

/** `source`, answering from `held` (its bytes from `start` on) whenever that covers the request. */
export function withHeldRange(source: ByteSource, start: number, held: Bytes): ByteSource {
  return {
    size: source.size,
    read(offset, length) {
      const from = offset - start;
      const to = from + lengthWithin(source.size, offset, length);
      return from >= 0 && to <= held.length ? Promise.resolve(held.subarray(from, to)) : source.read(offset, length);
    },
  };
}

/** How much of a read falls inside a source of `size` bytes. */
export const lengthWithin = (size: number, offset: number, length: number): number =>
  Math.max(0, Math.min(length, size - offset));

/** Reads a range that a header promised; `what` names it if the file is too short. */
export async function readExactly(source: ByteSource, offset: number, length: number, what: string): Promise<Bytes> {
  checkInside(source, offset, length, what);
  return source.read(offset, length);
}

/** A range of `source` in order, with the next read in flight while the caller works. */
export async function* chunksOf(source: ByteSource, chunkSize: number, start = 0): AsyncGenerator<Bytes> {
  let next = start < source.size ? source.read(start, chunkSize) : undefined;
  for (let offset = start + chunkSize; next; offset += chunkSize) {
    const chunk = await next;
    next = offset < source.size ? source.read(offset, chunkSize) : undefined;
    // The caller may stop early and never await this one.
    next?.catch(() => {});
    yield chunk;
  }
}

/** Gives random access to a stream. The browser keeps large blobs on disk. */
export async function spill(chunks: AsyncIterable<Bytes>): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk]));
  return new Blob(parts);
}

function checkInside(source: ByteSource, offset: number, length: number, what: string): void {
  if (offset < 0 || length < 0 || offset + length > source.size) {
    throw damaged(
      `${what} should span bytes ${offset} to ${offset + length}, but the file ends at ${source.size}: it is cut short or damaged`,
    );
  }
}

const READ_AHEAD = 4 * MiB;
/** A read this soon after the last counts as part of a series. */
const SERIES_GAP = 64 * KiB;

/** `source`, turning a series of small reads in order into a few large ones. */
export function withReadAhead(source: ByteSource): ByteSource {
  let held = source;
  let heldEnd = 0;
  let lastEnd = -Infinity;
  return {
    size: source.size,
    async read(offset, length) {
      const isInSeries = offset >= lastEnd && offset - lastEnd <= SERIES_GAP;
      lastEnd = offset + length;
      if (isInSeries && lastEnd > heldEnd && length < READ_AHEAD) {
        // A part that cannot be read must fail only the reads that include it.
        const ahead = await source.read(offset, READ_AHEAD).catch(() => NO_BYTES);
        [held, heldEnd] = [withHeldRange(source, offset, ahead), offset + READ_AHEAD];
      }
      return held.read(offset, length);
    },
  };
}

/** A blob that no longer depends on the file behind `blob`. */
export const copyOf = (blob: Blob): Promise<Blob> => spill(chunksOf(blobSource(blob), 16 * MiB));
