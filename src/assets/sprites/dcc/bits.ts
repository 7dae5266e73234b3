import { damaged } from '../../../bytes/errors';

/** A run of bits, read from each byte's lowest bit up. Positions count bits. */
export class BitStream {
  constructor(
    private readonly bytes: Uint8Array,
    private position = 0,
    private readonly end = bytes.length * 8,
  ) {}

  get remaining(): number {
    return this.end - this.position;
  }

  private skip(count: number): number {
    if (count > this.remaining) throw damaged('the data of a direction ends early');
    this.position += count;
    return this.position - count;
  }

  /** Reads up to 8 bits. */
  small(count: number): number {
    const start = this.skip(count);
    const at = start >>> 3;
    const pair = at + 1 < this.bytes.length ? this.bytes[at] | (this.bytes[at + 1] << 8) : this.bytes[at];
    return (pair >> (start & 7)) & ((1 << count) - 1);
  }

  /** Reads up to 32 bits. */
  unsigned(count: number): number {
    return count <= 8 ? this.small(count) : this.small(8) + 256 * this.unsigned(count - 8);
  }

  signed(count: number): number {
    const value = this.unsigned(count);
    return value * 2 >= 2 ** count ? value - 2 ** count : value;
  }

  /** Moves to the next whole byte, and then past `count` bytes. */
  skipBytes(count: number): void {
    this.skip((-this.position & 7) + count * 8);
  }

  /** Takes the next `count` bits as a stream of their own. */
  take(count: number): BitStream {
    return new BitStream(this.bytes, this.skip(count), this.position);
  }
}
