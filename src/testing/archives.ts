import type { Bytes } from '../bytes/arrays';
import { byteStringAt } from '../bytes/byte-strings';
import { type ByteSource, blobSource, memorySource } from '../bytes/source';
import { decodeText } from '../codecs/text';
import { readContent } from '../model/content';
import { type ArchiveFormat, HEAD_SIZE, type Secret } from '../model/format';
import { UNWATCHED } from '../model/job';

/** Opens an archive with one format, without a workspace around it. */
export async function openWith(format: ArchiveFormat, input: Bytes | ByteSource, name: string, secret?: Secret) {
  const file = input instanceof Uint8Array ? memorySource(input) : input;
  const candidate = { name, source: file, head: await file.read(0, HEAD_SIZE) };
  const archive = await format.open(candidate, { job: UNWATCHED, secret });
  const reader = await format.loadReader();
  const source = archive.spilled ? blobSource(archive.spilled) : (reader.unwrap?.(file, archive.shared) ?? file);
  const warnings: string[] = [];
  const open = (entry: number, thorough = false) =>
    reader.openEntry(source, archive.plan(entry), archive.shared, { thorough, warn: (text) => warnings.push(text) });
  const read = async (entry: number, thorough = false) =>
    readContent(await open(entry, thorough), archive.plan(entry).checksum);
  const paths = () =>
    Array.from({ length: archive.entries.count }, (_, entry) =>
      decodeText(byteStringAt(archive.entries.names, entry), archive.codePage).replaceAll('\\', '/'),
    );
  return { archive, reader, warnings, open, read, paths };
}

/** A source that counts what is read from it. */
export function countingSource(bytes: Bytes) {
  const counted = {
    size: bytes.length,
    reads: 0,
    bytesRead: 0,
    async read(offset: number, length: number) {
      const range = bytes.subarray(offset, offset + length);
      counted.reads++;
      counted.bytesRead += range.length;
      return range;
    },
  };
  return counted;
}
