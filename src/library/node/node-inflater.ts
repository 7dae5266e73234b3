import { constants, inflateSync } from 'node:zlib';
import type { Bytes } from '../../bytes/arrays';
import { KiB } from '../../bytes/limits';
import { setNativeInflater, setQuickInflater } from '../../codecs/zlib';

function inflateAtMost(packed: Uint8Array, size: number): Bytes | undefined {
  try {
    const output = inflateSync(packed, { maxOutputLength: size, chunkSize: Math.max(constants.Z_MIN_CHUNK, size + 1) });
    // Not the Buffer itself, whose `slice` does not copy.
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch {
    return undefined;
  }
}

export function adoptNodeInflater(): void {
  setNativeInflater(async (packed, size) => {
    const output = inflateAtMost(packed, size);
    return output?.length === size ? output : undefined;
  });
  setQuickInflater({
    maximumSize: 24 * KiB,
    inflateInto(packed, output) {
      const content = inflateAtMost(packed, output.length);
      if (content) output.set(content);
      return content?.length;
    },
  });
}
