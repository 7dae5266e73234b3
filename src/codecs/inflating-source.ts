import type { ZStream } from 'pako';
import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { checkLimit, LIMITS, MiB } from '../bytes/limits';
import { type ByteSource, chunksOf, lengthWithin } from '../bytes/source';
import { checkInflatedSize, type InflateEnd, inflateError, inflateStep, startInflating } from './zlib';

const INPUT_CHUNK = 2 * MiB;
const BLOCK_SIZE = MiB;
/** A checkpoint holds about 45 KB, so this keeps them to 1% of what has been inflated. */
const BLOCKS_PER_CHECKPOINT = 4;

/** Inflates a source in order, into buffers of the caller's choosing. */
export class Inflater {
  private readonly chunks: AsyncGenerator<Bytes>;
  private input = NO_BYTES;

  constructor(
    private readonly packed: ByteSource,
    private readonly stream: ZStream,
    public consumed = 0,
  ) {
    this.chunks = chunksOf(packed, INPUT_CHUNK, consumed);
  }

  /** Writes all of `output`, unless the stream ends or fails first. Ends in `full` while there is more. */
  async fill(output: Bytes): Promise<{ end: InflateEnd; written: number }> {
    for (let written = 0; ;) {
      const step = inflateStep(this.stream, this.input, output.subarray(written));
      written += step.written;
      this.consumed += step.consumed;
      this.input = this.input.subarray(step.consumed);
      if (step.end !== 'cut') return { end: step.end, written };
      const next = await this.chunks.next();
      if (next.done) return { end: 'cut', written };
      this.input = next.value;
    }
  }

  /** Gives a way to start again from here, any number of times. It clones pako's private state, so pako's version is pinned. */
  checkpoint(): () => Inflater {
    const { packed, consumed } = this;
    const stream = structuredClone(this.stream);
    return () => new Inflater(packed, structuredClone(stream), consumed);
  }
}

interface Block {
  number: number;
  content: Bytes;
  /** Why the stream did not go on, or end, as it should. */
  fault?: InflateEnd;
}

/**
 * The `size` bytes of a zlib stream, inflated as far as they are read and never held whole.
 * A read that includes the last byte also checks the stream's length and its Adler-32.
 * `takeTurn` is called between blocks, because a long run of zeros reads no input and would hold the thread for seconds.
 */
export function inflatingSource(
  packed: ByteSource,
  size: number,
  takeTurn?: () => Promise<void> | undefined,
): ByteSource {
  checkInflatedSize(packed.size, size);
  const checkpoints = [(): Inflater => new Inflater(packed, startInflating('zlib'))];
  /** The block inflated last, and the inflater that stands at its end. */
  let latest: { block: Block; inflater: Inflater } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function inflateBlock(inflater: Inflater, number: number): Promise<Block> {
    if (number % BLOCKS_PER_CHECKPOINT === 0) checkpoints[number / BLOCKS_PER_CHECKPOINT] ??= inflater.checkpoint();
    const output = new Uint8Array(lengthWithin(size, number * BLOCK_SIZE, BLOCK_SIZE));
    const { end, written } = await inflater.fill(output);
    const isLast = (number + 1) * BLOCK_SIZE >= size;
    // With its input used up, the inflater may still hold output for the next block.
    const isIntact = written === output.length && (isLast ? end === 'complete' : end === 'full' || end === 'cut');
    return { number, content: output.subarray(0, written), fault: isIntact ? undefined : end };
  }

  /** Gives the wanted block, or the first damaged block before it. */
  async function reach(wanted: number): Promise<Block> {
    const nearest = Math.min(Math.floor(wanted / BLOCKS_PER_CHECKPOINT), checkpoints.length - 1);
    const restart = nearest * BLOCKS_PER_CHECKPOINT;
    const onTheWay = latest && latest.block.number <= wanted && latest.block.number + 1 >= restart ? latest : undefined;
    // A failed read of the file would leave the inflater in the middle of a block.
    latest = undefined;
    const inflater = onTheWay?.inflater ?? checkpoints[nearest]();
    let block = onTheWay?.block ?? (await inflateBlock(inflater, restart));
    while (block.number < wanted && !block.fault) {
      await takeTurn?.();
      block = await inflateBlock(inflater, block.number + 1);
    }
    latest = { block, inflater };
    return block;
  }

  async function read(offset: number, length: number): Promise<Bytes> {
    checkLimit('the size', length, LIMITS.pieceBytes);
    const range = new Uint8Array(length);
    for (let at = offset; at < offset + length;) {
      const { number, content, fault } = await reach(Math.floor(at / BLOCK_SIZE));
      const start = number * BLOCK_SIZE;
      const piece = content.subarray(at - start, offset + length - start);
      range.set(piece, at - offset);
      at += piece.length;
      if (fault && (at < offset + length || at === size)) {
        throw inflateError(fault, start + content.length, size, offset === 0 ? range : undefined);
      }
    }
    return range;
  }

  return {
    size,
    read(offset, length) {
      // There is one inflater, so each read waits for the one before.
      const result = queue.then(() => read(offset, lengthWithin(size, offset, length)));
      queue = result.then(
        () => {},
        () => {},
      );
      return result;
    },
  };
}
