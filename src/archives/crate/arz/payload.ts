import type { Bytes } from '../../../bytes/arrays';
import { LIMITS } from '../../../bytes/limits';
import { decodeLz4 } from '../../../codecs/lz4';
import { inflateUnsized } from '../../../codecs/zlib';
import { checkPackedRecord } from '../../../model/packed-record';
import type { ArzShared } from './layout';

/** A record's stored bytes as a packed record that scans can trust. The next call may overwrite it. */
export function decodePayload(stored: Bytes, size: number, { codec, strings }: ArzShared): Bytes {
  const content = codec === 'LZ4' ? decodeLz4(stored, size) : inflateUnsized(stored, LIMITS.assetBytes);
  checkPackedRecord(content, strings.starts.length);
  return content;
}
