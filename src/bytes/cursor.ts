import { type Bytes, viewOf } from './arrays';
import { damaged } from './errors';

/** Reads little-endian values in order, and fails with a named error where the bytes run out. */
export class Cursor {
  private readonly view: DataView;

  constructor(
    readonly data: Bytes,
    /** Names the bytes in errors: "the file table". */
    private readonly what: string,
    public position = 0,
  ) {
    this.view = viewOf(data);
  }

  get remaining(): number {
    return this.data.length - this.position;
  }

  /** Moves past `length` bytes and returns where they start. */
  skip(length: number): number {
    const start = this.position;
    if (!(length >= 0 && start >= 0 && length <= this.remaining)) {
      throw damaged(
        `${this.what} is cut short: ${length} bytes are needed at offset ${start}, but it ends at ${this.data.length}`,
      );
    }
    this.position += length;
    return start;
  }

  u8(): number {
    return this.data[this.skip(1)];
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  i16(): number {
    return this.view.getInt16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.skip(4), true);
  }

  /** Exact up to 2^53, which covers every offset and size. */
  u64(): number {
    return this.u32() + this.u32() * 2 ** 32;
  }

  bytes(length: number): Bytes {
    return this.data.subarray(this.skip(length), this.position);
  }

  /** The bytes up to the next zero, which is passed too. */
  terminated(): Bytes {
    const end = this.data.indexOf(0, this.position);
    return this.bytes((end < 0 ? this.data.length : end) + 1 - this.position).subarray(0, -1);
  }

  /** Checks a stated count against the bytes that could hold it, before anything is allocated. */
  expectRoomFor(count: number, bytesEach: number, items: string): void {
    if (!(count >= 0 && count * bytesEach <= this.remaining)) {
      throw damaged(`${this.what} claims ${count} ${items}, but only ${this.remaining} bytes remain`);
    }
  }
}
