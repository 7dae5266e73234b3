import type { Cursor } from '../../bytes/cursor';
import { decodeText } from '../../codecs/text';

/** A copy, since the numbers of a file need not be aligned. */
export const readBuffer = (cursor: Cursor, length: number): ArrayBuffer => new Uint8Array(cursor.bytes(length)).buffer;

export const readFloats = (cursor: Cursor, count: number): Float32Array<ArrayBuffer> =>
  new Float32Array(readBuffer(cursor, count * 4));

/** A text in a field of fixed length, up to its first zero. */
export function readFixedText(cursor: Cursor, length: number, codePage: string): string {
  const bytes = cursor.bytes(length);
  const end = bytes.indexOf(0);
  return decodeText(end < 0 ? bytes : bytes.subarray(0, end), codePage);
}

/** A 32-bit count, and that many items of at least `leastSize` bytes. */
export function readList<Item>(cursor: Cursor, leastSize: number, what: string, read: () => Item): Item[] {
  const count = cursor.u32();
  cursor.expectRoomFor(count, leastSize, what);
  return Array.from({ length: count }, read);
}
