import { type Bytes, concat, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { MiB } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { type Checksums, loadChecksums } from '../../../codecs/checksums';

const SPILL_SIZE = 4 * MiB;

export const bytesOfHex = (hex: string): Bytes =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/**
 * Writes one file's stored bytes, and in version 4 their MD5s.
 * Its sector table comes first but is known last, so the start is held back or, in a large file, overwritten.
 */
export class BlockSink {
  private readonly start: number;
  private pending = new ByteBuilder();
  /** What was written first, kept until the table is in it. */
  private head?: Bytes;
  private readonly laterSums: Bytes[] = [];

  constructor(
    private readonly target: ByteTarget,
    private readonly chunkSize: number,
    private readonly tableSize = 0,
  ) {
    this.start = target.size;
    this.pending.zeros(tableSize);
  }

  get size(): number {
    return this.target.size - this.start + this.pending.length;
  }

  async add(bytes: Uint8Array): Promise<void> {
    const held = this.pending.bytes(bytes).finish();
    if (held.length < this.tableSize + this.chunkSize + SPILL_SIZE) return;
    const spilled = held.subarray(0, held.length - (this.chunkSize && held.length % this.chunkSize));
    this.pending = new ByteBuilder().bytes(held.subarray(spilled.length));
    if (this.head) this.laterSums.push(this.sumsOf(spilled, await loadChecksums()));
    else this.head = spilled;
    await this.target.append(spilled);
  }

  /** Returns the stored size, which leaves the MD5s out. */
  async finish(table: Uint8Array = NO_BYTES): Promise<number> {
    const { size, head, target } = this;
    const rest = this.pending.finish();
    (head ?? rest).set(table);
    await target.append(rest);
    if (head && table.length > 0) await target.overwrite(this.start, table);
    if (this.chunkSize > 0) {
      const checksums = await loadChecksums();
      await target.append(
        concat([this.sumsOf(head ?? NO_BYTES, checksums), ...this.laterSums, this.sumsOf(rest, checksums)]),
      );
    }
    return size;
  }

  private sumsOf(bytes: Bytes, { hex }: Checksums): Bytes {
    let sums = '';
    for (let at = 0; this.chunkSize > 0 && at < bytes.length; at += this.chunkSize) {
      sums += hex('MD5', bytes.subarray(at, at + this.chunkSize));
    }
    return bytesOfHex(sums);
  }
}
