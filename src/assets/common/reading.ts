import type { Cursor } from '../../bytes/cursor';
import { decodeText } from '../../codecs/text';

interface ArrayType<Numbers> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, count: number): Numbers;
}

/** Numbers that must not be changed: they are a view of the file where its alignment allows that, and else a copy. */
export function readArray<Numbers>(cursor: Cursor, Type: ArrayType<Numbers>, count: number): Numbers {
  const { buffer, byteOffset } = cursor.data;
  const length = count * Type.BYTES_PER_ELEMENT;
  const start = byteOffset + cursor.skip(length);
  return start % Type.BYTES_PER_ELEMENT === 0
    ? new Type(buffer, start, count)
    : new Type(buffer.slice(start, start + length), 0, count);
}

/** A text in a field of fixed length, up to its first zero. */
export function readFixedText(cursor: Cursor, length: number, codePage: string): string {
  const { data } = cursor;
  const start = cursor.skip(length);
  let end = start;
  while (end < start + length && data[end] !== 0) end++;
  return end === start ? '' : decodeText(data.subarray(start, end), codePage);
}

/** A 32-bit count, and that many items of at least `leastSize` bytes. */
export function readList<Item>(cursor: Cursor, leastSize: number, what: string, read: () => Item): Item[] {
  const count = cursor.u32();
  cursor.expectRoomFor(count, leastSize, what);
  const items: Item[] = [];
  while (items.length < count) items.push(read());
  return items;
}
