import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { KiB, MiB } from '../bytes/limits';
import type { ByteSource } from '../bytes/source';
import { hasZlibHeader, inflateStep, startInflating } from './zlib';

const WINDOW_SIZE = 4 * MiB;
const OUTPUT_SIZE = 256 * KiB;
const HEADER_SIZE = 2;
const FIRST_HEADER_BYTE = 0x78;

/** A zlib stream that inflates to its end and matches its checksum. */
export interface FoundStream {
  offset: number;
  length: number;
  /** The size of its content. */
  size: number;
  /** The start of its content. */
  head: Bytes;
}

/** Finds the intact zlib streams in a file that has no usable list of them. */
export class StreamFinder {
  private window = NO_BYTES;
  private windowStart = 0;
  private readonly output = new Uint8Array(OUTPUT_SIZE);
  /** How many more bytes may be read by attempts that fail. It keeps the work in proportion to the file. */
  private allowance: number;

  /** `onStep` is awaited between pieces of work, with the position reached. */
  constructor(
    private readonly source: ByteSource,
    private readonly headSize: number,
    private readonly onStep: (position: number) => Promise<void>,
  ) {
    this.allowance = 4 * source.size;
  }

  /** The streams that start between two offsets, in order. */
  async *between(start: number, end: number): AsyncGenerator<FoundStream> {
    for (let offset = await this.nextHeader(start, end); offset < end;) {
      const { isIntact, ...stream } = await this.inflateAt(offset);
      if (isIntact) yield stream;
      else this.allowance -= stream.length;
      // A damaged stream may have run on into an intact one, so the search goes on from its start.
      offset = await this.nextHeader(offset + (isIntact || this.allowance < 0 ? Math.max(1, stream.length) : 1), end);
    }
  }

  private async bytesFrom(offset: number): Promise<Bytes> {
    if (offset < this.windowStart || offset + HEADER_SIZE > this.windowStart + this.window.length) {
      [this.windowStart, this.window] = [offset, await this.source.read(offset, WINDOW_SIZE)];
    }
    return this.window.subarray(offset - this.windowStart);
  }

  private async nextHeader(start: number, end: number): Promise<number> {
    for (let offset = start; offset < end;) {
      await this.onStep(offset);
      const bytes = (await this.bytesFrom(offset)).subarray(0, end - offset);
      if (bytes.length < HEADER_SIZE) break;
      for (let at = bytes.indexOf(FIRST_HEADER_BYTE); at >= 0; at = bytes.indexOf(FIRST_HEADER_BYTE, at + 1)) {
        if (hasZlibHeader(bytes.subarray(at, at + HEADER_SIZE))) return offset + at;
      }
      offset += bytes.length - 1;
    }
    return end;
  }

  private async inflateAt(offset: number): Promise<FoundStream & { isIntact: boolean }> {
    const stream = startInflating('zlib');
    let [length, size, head] = [0, 0, NO_BYTES];
    for (;;) {
      const { end, consumed, written } = inflateStep(stream, await this.bytesFrom(offset + length), this.output);
      if (size === 0) head = this.output.slice(0, Math.min(written, this.headSize));
      length += consumed;
      size += written;
      const goesOn = (end === 'full' || end === 'cut') && consumed + written > 0;
      if (!goesOn) return { offset, length, size, head, isIntact: end === 'complete' };
      await this.onStep(offset + length);
    }
  }
}
