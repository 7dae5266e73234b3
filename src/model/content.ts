import type { Bytes } from '../bytes/arrays';
import { damagedAfter } from '../bytes/errors';
import { checkLimit, LIMITS, MiB } from '../bytes/limits';
import { type ByteSource, chunksOf } from '../bytes/source';
import { createHasher, loadChecksums } from '../codecs/checksums';
import type { Checksum } from './archive';

const CHUNK_SIZE = 8 * MiB;

/** All of an opened entry, checked against the sum in its plan. */
export async function readContent(content: ByteSource, checksum?: Checksum): Promise<Bytes> {
  checkLimit('the size', content.size, LIMITS.pieceBytes);
  const bytes = await content.read(0, content.size);
  if (checksum) expectSum(checksum, (await loadChecksums()).hex(checksum.algorithm, bytes), bytes);
  return bytes;
}

/** The same in pieces, for an entry of any size. A wrong sum fails after the last piece. */
export async function* streamContent(content: ByteSource, checksum?: Checksum): AsyncGenerator<Bytes> {
  if (content.size <= CHUNK_SIZE) return yield await readContent(content, checksum);
  const hasher = checksum && (await createHasher(checksum.algorithm));
  for await (const chunk of chunksOf(content, CHUNK_SIZE)) {
    hasher?.update(chunk);
    yield chunk;
  }
  if (checksum && hasher) expectSum(checksum, hasher.digest());
}

export const describeMismatch = ({ algorithm, expected }: Checksum, found: string): string =>
  `the content's ${algorithm} is ${found}, but the archive records ${expected}`;

function expectSum(checksum: Checksum, found: string, content?: Bytes): void {
  if (found !== checksum.expected) throw damagedAfter(describeMismatch(checksum, found), content, content?.length ?? 0);
}
