import type { Bytes } from './arrays';

/** Gives zeroed bytes. */
export type Allocate = (size: number) => Bytes;

export const allocateFresh: Allocate = (size) => new Uint8Array(size);

/** Records are read as 32-bit words. */
const ALIGNMENT = 4;

/**
 * Memory that is handed out again after each `reset`. A fresh buffer for each small entry costs a fifth of decoding it,
 * in page faults and garbage collection. A request that does not fit gets a fresh buffer.
 */
export class Arena {
  private readonly bytes: Bytes;
  private used = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  readonly allocate: Allocate = (size) => {
    const start = this.used;
    if (start + size > this.bytes.length) return allocateFresh(size);
    this.used += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    return this.bytes.subarray(start, start + size).fill(0);
  };

  reset(): void {
    this.used = 0;
  }
}
