import { MiB } from './limits';
import { type ByteSource, chunksOf, windowOn } from './source';
import type { ByteTarget } from './target';

const CHUNK_SIZE = 16 * MiB;
/** A gap of up to this many bytes between two ranges is copied with them, which saves a read. */
const MAX_PADDING = 8;

/** Copies stored ranges to a target, joining neighbours into large reads. Call `flush` before any other write. */
export class RangeCopier {
  private run?: { source: ByteSource; start: number; end: number };

  constructor(
    private readonly target: ByteTarget,
    /** Called with the bytes of each chunk; it may throw to cancel. */
    private readonly onCopied: (chunk: Uint8Array) => void,
  ) {}

  /** Where the next byte will stand in the target. */
  get position(): number {
    return this.target.size + (this.run ? this.run.end - this.run.start : 0);
  }

  /** Returns where the range will stand in the target. One that the last run covers already is not copied twice. */
  async copy(source: ByteSource, offset: number, length: number): Promise<number> {
    const { run } = this;
    if (run?.source === source && offset >= run.start && offset <= run.end + MAX_PADDING) {
      run.end = Math.max(run.end, offset + length);
      return this.target.size + offset - run.start;
    }
    await this.flush();
    this.run = { source, start: offset, end: offset + length };
    return this.target.size;
  }

  async flush(): Promise<void> {
    const { run } = this;
    this.run = undefined;
    if (!run) return;
    for await (const chunk of chunksOf(
      windowOn(run.source, run.start, run.end - run.start, 'a stored entry'),
      CHUNK_SIZE,
    )) {
      this.onCopied(chunk);
      await this.target.append(chunk);
    }
  }
}
