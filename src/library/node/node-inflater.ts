import { constants, inflateSync } from 'node:zlib';
import type { Bytes } from '../../bytes/arrays';
import { KiB } from '../../bytes/limits';
import type { FastInflater } from '../../codecs/zlib';

function inflateAtMost(packed: Uint8Array, size: number): Bytes | undefined {
  try {
    const output = inflateSync(packed, { maxOutputLength: size, chunkSize: Math.max(constants.Z_MIN_CHUNK, size + 1) });
    // The Buffer itself is not returned, because its `slice` does not copy.
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch {
    return undefined;
  }
}

export const NODE_INFLATER: FastInflater = {
  maximumSize: 24 * KiB,
  inflateInto(packed, output) {
    const content = inflateAtMost(packed, output.length);
    if (content) output.set(content);
    return content?.length;
  },
  inflateLarge: inflateAtMost,
};
