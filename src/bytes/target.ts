import type { Bytes } from './arrays';
import { ByteBuilder } from './builder';

/** Where a writer puts an archive: in order, except for headers that are filled in last. */
export interface ByteTarget {
  readonly size: number;
  append(bytes: Uint8Array): Promise<void>;
  overwrite(offset: number, bytes: Uint8Array): Promise<void>;
}

/** Runs a writer into memory. */
export async function writeToMemory(write: (target: ByteTarget) => Promise<void>): Promise<Bytes> {
  const builder = new ByteBuilder();
  await write({
    get size() {
      return builder.length;
    },
    append: async (bytes) => void builder.bytes(bytes),
    overwrite: async (offset, bytes) => builder.finish().set(bytes, offset),
  });
  return builder.finish();
}
