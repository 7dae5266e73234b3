import { allocateFresh } from '../../bytes/arena';
import type { Bytes } from '../../bytes/arrays';
import { LIMITS } from '../../bytes/limits';
import { checkLz4Size, decodeLz4Into } from '../../codecs/lz4';
import { inflateUnsized } from '../../codecs/zlib';
import { checkPackedRecord } from '../../model/packed-record';
import type { ArzShared } from './layout';

/** A record's stored bytes as a packed record that scans can trust. */
export function decodePayload(
  stored: Bytes,
  size: number,
  { codec, strings }: ArzShared,
  allocate = allocateFresh,
): Bytes {
  let content: Bytes;
  if (codec === 'LZ4') {
    checkLz4Size(stored.length, size);
    content = allocate(size);
    decodeLz4Into(stored, content);
  } else content = inflateUnsized(stored, LIMITS.assetBytes);
  checkPackedRecord(content, strings.starts.length);
  return content;
}
