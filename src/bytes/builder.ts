import { type Bytes, viewOf } from './arrays';

/** Collects little-endian values in a buffer that grows as needed. */
export class ByteBuilder {
  length = 0;
  private buffer: Bytes;
  private view: DataView;

  constructor(capacity = 256) {
    this.buffer = new Uint8Array(capacity);
    this.view = viewOf(this.buffer);
  }

  u8(value: number): this {
    const at = this.extend(1);
    this.buffer[at] = value;
    return this;
  }

  u16(value: number): this {
    const at = this.extend(2);
    this.view.setUint16(at, value, true);
    return this;
  }

  /** Negative values are written in two's complement. */
  u32(value: number): this {
    const at = this.extend(4);
    this.view.setUint32(at, value, true);
    return this;
  }

  u64(value: number): this {
    return this.u32(value % 2 ** 32).u32(Math.floor(value / 2 ** 32));
  }

  f32(value: number): this {
    const at = this.extend(4);
    this.view.setFloat32(at, value, true);
    return this;
  }

  bytes(values: ArrayLike<number>): this {
    const at = this.extend(values.length);
    this.buffer.set(values, at);
    return this;
  }

  zeros(count: number): this {
    this.extend(count);
    return this;
  }

  /** A view of what has been written so far. */
  finish(): Bytes {
    return this.buffer.subarray(0, this.length);
  }

  private extend(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const grown = new Uint8Array(Math.max(this.length, this.buffer.length * 2));
      grown.set(this.buffer);
      this.buffer = grown;
      this.view = viewOf(grown);
    }
    return at;
  }
}
