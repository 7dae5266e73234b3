import { concat, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { invalid } from '../../bytes/errors';
import { unixMsToFileTime } from '../../bytes/file-time';
import { checkLimit } from '../../bytes/limits';
import type { ByteTarget } from '../../bytes/target';
import { loadChecksums } from '../../codecs/checksums';
import { encodeLz4 } from '../../codecs/lz4';
import { loadEncoder } from '../../codecs/text';
import { deflate } from '../../codecs/zlib';
import type { ArchiveWriter, NewFile } from '../../model/format';
import {
  CODE_PAGE,
  DATA_OFFSET,
  ENTRY,
  HEADER,
  Kind,
  PART,
  PART_SIZE,
  SIGNATURE,
  VARIETIES,
  type Variety,
} from './layout';

const MAX_OFFSET = 2 ** 32 - 1;

export const arcWriters: ArchiveWriter[] = VARIETIES.map((variety) => ({
  id: `arc-${variety.game}`,
  extension: 'arc',
  holds: 'files',
  write: (target, files) => writeArc(target, files, variety),
}));

/** Equal lengths tell a reader that a part is not packed, so a packed part must never tie. */
function packPart(part: Uint8Array, codec: Variety['codec']): Uint8Array {
  const packed = codec === 'LZ4' ? encodeLz4(part) : deflate(part);
  if (codec === 'LZ4') return packed.length < part.length ? packed : part;
  return packed.length === part.length ? deflate(part, 0) : packed;
}

async function writeArc(
  target: ByteTarget,
  files: Iterable<NewFile> | AsyncIterable<NewFile>,
  { version, codec }: Variety,
): Promise<void> {
  const [encode, { adler32 }] = await Promise.all([loadEncoder(CODE_PAGE), loadChecksums()]);
  const [parts, names, entries] = [new ByteBuilder(), new ByteBuilder(), new ByteBuilder()];
  await target.append(new Uint8Array(DATA_OFFSET));

  for await (const { path, bytes, time } of files) {
    const name = encode(path);
    if (!name) throw invalid(`"${path}" has characters that ${CODE_PAGE}, the code page of an ARC, cannot hold`);
    const [offset, firstPart] = [target.size, parts.length / PART.size];
    for (let start = 0; start < bytes.length; start += PART_SIZE) {
      const part = bytes.subarray(start, start + PART_SIZE);
      const stored = packPart(part, codec);
      parts.bytes(PART.write({ offset: target.size, storedLength: stored.length, originalLength: part.length }));
      checkLimit('the size of the ARC', target.size + stored.length, MAX_OFFSET);
      await target.append(stored);
    }
    entries.bytes(
      ENTRY.write({
        kind: Kind.inParts,
        offset,
        storedLength: target.size - offset,
        originalLength: bytes.length,
        checksum: adler32(bytes),
        fileTime: time === undefined ? 0 : unixMsToFileTime(time),
        partCount: parts.length / PART.size - firstPart,
        firstPart,
        nameLength: name.length,
        nameOffset: names.length,
      }),
    );
    names.bytes(name).u8(0);
  }

  const header = HEADER.write({
    signature: utf8(SIGNATURE),
    version,
    entryCount: entries.length / ENTRY.size,
    partCount: parts.length / PART.size,
    partTableLength: parts.length,
    nameTableLength: names.length,
    partTableOffset: target.size,
  });
  await target.append(concat([parts.finish(), names.finish(), entries.finish()]));
  await target.overwrite(0, header);
}
