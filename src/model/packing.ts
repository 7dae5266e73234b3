// The one way in which savers compress: content is cut into pieces, which are packed in batches on other threads.

import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { MiB } from '../bytes/limits';
import type { Job } from './job';
import type { Codec, EntryToSave, PackBatch, PackedBatch, Packer } from './saving';

/** Large enough to outweigh its trip to a thread, and small enough that Cancel need not wait. */
const BATCH_SIZE = 2 * MiB;
const MAX_BATCH_PIECES = 1024;
/** Small new files are read this many at a time, since each read of a browser's file waits for another process. */
const READS_AT_ONCE = 32;
const MAX_READ_AHEAD_SIZE = MiB;

/** One content, and how to cut and pack it. */
export interface PackInput {
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
  /** Of all pieces but the last. */
  pieceSize: number;
  /** Absent for content that stays as it is. */
  codec?: Codec;
}

export interface Piece {
  content: Bytes;
  /** The content itself where there is no codec. */
  packed: Uint8Array;
}

/** A piece of the batch, or the end of a content: whole, or with the error that reading it gave. */
type Step = { length: number; codec?: Codec } | { end: 'whole' } | { end: 'failed'; error: unknown };

/** Packs the pieces of a batch with `pack`, which gives nothing for those that stay as they are. */
export function packBatch(
  { bytes, lengths }: PackBatch,
  pack: (piece: Bytes, index: number) => Uint8Array | undefined,
): PackedBatch {
  const packed = new ByteBuilder(bytes.length >> 1);
  let end = 0;
  const packedLengths = lengths.map((length, index) => {
    const piece = pack(bytes.subarray(end, (end += length)), index) ?? NO_BYTES;
    packed.bytes(piece);
    return piece.length;
  });
  return { packed: packed.finish(), packedLengths };
}

/** Packs contents ahead of the saver, which takes them in the same order. Only a few batches are held at a time. */
export class PackQueue {
  private readonly batches: AsyncGenerator<{ steps: Step[]; bytes: Bytes }>;
  private readonly running: Promise<(Piece | Step)[] | undefined>[] = [];
  private ready: Iterator<Piece | Step> = [].values();

  constructor(
    inputs: Iterable<PackInput>,
    private readonly packer: Packer | undefined,
    private readonly job: Job,
  ) {
    this.batches = batchesOf(inputs, job);
  }

  /** The pieces of the next content. An empty one has none. */
  async *next(): AsyncGenerator<Piece> {
    for (;;) {
      const { value, done } = this.ready.next();
      if (done) this.ready = (await this.nextBatch()).values();
      else if ('content' in value) yield value;
      else if ('error' in value) throw value.error;
      else return;
    }
  }

  private async nextBatch(): Promise<(Piece | Step)[]> {
    // Each thread has one batch to work on and one waiting.
    const depth = this.packer ? 2 * this.packer.threadCount + 1 : 1;
    while (this.running.length < depth) {
      const batch = this.batches.next().then(({ value }) => value && this.pack(value.steps, value.bytes));
      // It is awaited later. If the save ends first, its failure must not count as unhandled.
      batch.catch(() => {});
      this.running.push(batch);
    }
    const batch = await this.running.shift();
    this.job.signal.throwIfAborted();
    if (!batch) throw new Error('a saver took more contents than it had queued');
    return batch;
  }

  private async pack(steps: Step[], bytes: Bytes): Promise<(Piece | Step)[]> {
    const pieces = steps.filter((step) => 'length' in step);
    const batch = {
      bytes,
      lengths: pieces.map(({ length }) => length),
      codecs: pieces.map(({ codec }) => codec?.id),
    };
    const { packed, packedLengths } =
      this.packer && batch.codecs.some(Boolean)
        ? await this.packer.pack(batch, this.job.signal)
        : packBatch(batch, (piece, index) => pieces[index].codec?.pack(piece));
    let [index, end, packedEnd] = [0, 0, 0];
    return steps.map((step) => {
      if (!('length' in step)) return step;
      const content = bytes.subarray(end, (end += step.length));
      const result = packed.subarray(packedEnd, (packedEnd += packedLengths[index++]));
      return { content, packed: step.codec ? result : content };
    });
  }
}

async function* batchesOf(inputs: Iterable<PackInput>, job: Job): AsyncGenerator<{ steps: Step[]; bytes: Bytes }> {
  let steps: Step[] = [];
  let batch = new ByteBuilder();
  function take(): { steps: Step[]; bytes: Bytes } {
    const full = { steps, bytes: batch.finish() };
    // Room for the piece that crosses the limit spares a copy.
    [steps, batch] = [[], new ByteBuilder(BATCH_SIZE * 1.25)];
    return full;
  }
  const isFull = (): boolean => batch.length >= BATCH_SIZE || steps.length >= MAX_BATCH_PIECES;

  for (const { chunks, pieceSize, codec } of inputs) {
    let length = 0;
    try {
      for await (const chunk of chunks) {
        job.signal.throwIfAborted();
        for (let at = 0; at < chunk.length;) {
          const part = chunk.subarray(at, at + pieceSize - length);
          batch.bytes(part);
          at += part.length;
          length += part.length;
          if (length < pieceSize) break;
          steps.push({ length, codec });
          length = 0;
          if (isFull()) yield take();
        }
      }
    } catch (error) {
      steps.push({ end: 'failed', error });
      break;
    }
    if (length > 0) steps.push({ length, codec });
    steps.push({ end: 'whole' });
    if (isFull()) yield take();
  }
  yield take();
}

/** Gives each entry's content, for a caller who asks in order. Small new files are read before they are asked for. */
export function readingAhead(entries: readonly EntryToSave[]): (index: number) => AsyncIterable<Bytes> {
  const reads = new Map<number, Promise<Bytes>>();
  let started = 0;
  return async function* (index) {
    for (started = Math.max(started, index); started < Math.min(entries.length, index + READS_AT_ONCE); started++) {
      const entry = entries[started];
      // An archive's own entries come from one file, which is read ahead in large windows already.
      if (entry.from?.isIntact || entry.size < 0 || entry.size > MAX_READ_AHEAD_SIZE) continue;
      const read = entry.read();
      read.catch(() => {});
      reads.set(started, read);
    }
    const read = reads.get(index);
    reads.delete(index);
    if (read) yield await read;
    else yield* entries[index].stream();
  };
}

/** A queue of entries, each cut and packed as `howToPack` says. */
export function queueEntries(
  entries: readonly EntryToSave[],
  howToPack: (index: number) => Omit<PackInput, 'chunks'>,
  packer: Packer | undefined,
  job: Job,
): PackQueue {
  const contentOf = readingAhead(entries);
  function* inputs(): Generator<PackInput> {
    for (const index of entries.keys()) yield { ...howToPack(index), chunks: contentOf(index) };
  }
  return new PackQueue(inputs(), packer, job);
}
