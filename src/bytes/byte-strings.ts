import type { Bytes } from './arrays';
import { ByteBuilder } from './builder';

/** Many short byte strings without an object for each. They may lie anywhere in `bytes`, such as a raw table. */
export interface ByteStrings {
  bytes: Bytes;
  starts: Uint32Array;
  lengths: Uint32Array;
}

export const byteStringAt = ({ bytes, starts, lengths }: ByteStrings, index: number): Bytes =>
  bytes.subarray(starts[index], starts[index] + lengths[index]);

export function packByteStrings(count: number, stringAt: (index: number) => Uint8Array): ByteStrings {
  const builder = new ByteBuilder();
  const starts = new Uint32Array(count);
  const lengths = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    const string = stringAt(index);
    starts[index] = builder.length;
    lengths[index] = string.length;
    builder.bytes(string);
  }
  return { bytes: builder.finish(), starts, lengths };
}
