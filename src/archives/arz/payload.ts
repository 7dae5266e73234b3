import type { Bytes } from '../../bytes/arrays';
import { KiB, LIMITS } from '../../bytes/limits';
import { checkLz4Size, decodeLz4Into } from '../../codecs/lz4';
import { inflateUnsized } from '../../codecs/zlib';
import { checkPackedRecord, WORD_SIZE } from '../../model/packed-record';
import type { ArzShared } from './layout';

const SLAB_SIZE = 256 * KiB;
let slab: Bytes = new Uint8Array(0);
let slabUsed = 0;

/** A buffer for each record would cost a third of the decoding, so records are cut from shared ones. */
function allocate(size: number): Bytes {
  if (size >= SLAB_SIZE / 4) return new Uint8Array(size);
  if (slabUsed + size >= slab.length) {
    slab = new Uint8Array(SLAB_SIZE);
    slabUsed = 0;
  }
  const start = slabUsed;
  slabUsed += Math.ceil(size / WORD_SIZE) * WORD_SIZE;
  return slab.subarray(start, start + size);
}

/** A record's stored bytes as a packed record that scans can trust. */
export function decodePayload(stored: Bytes, size: number, { codec, strings }: ArzShared): Bytes {
  let content: Bytes;
  if (codec === 'LZ4') {
    checkLz4Size(stored.length, size);
    content = allocate(size);
    decodeLz4Into(stored, content);
  } else content = inflateUnsized(stored, LIMITS.assetBytes);
  checkPackedRecord(content, strings.starts.length);
  return content;
}
