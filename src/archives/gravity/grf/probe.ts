import type { Bytes } from '../../../bytes/arrays';
import { KiB } from '../../../bytes/limits';
import { hasZlibHeader } from '../../../codecs/zlib';
import { Bid, type Candidate } from '../../../model/format';
import { HEADER, PACKED_TABLE_VERSION, SIGNATURE, VERSIONS } from '../common/layout';
import { findAlphaTrailer } from './alpha';
import { hasOfficialSignature, readGrfHeader } from './header';
import { oldNameLength } from './old-table';
import { tableHeadOf } from './packed-table';

export async function probeGrf(candidate: Candidate): Promise<Bid> {
  if (startsAsGrf(candidate.head)) return Bid.certain;
  return (await hasEditedSignature(candidate)) || (await findAlphaTrailer(candidate.source)) ? Bid.likely : Bid.none;
}

/** A text about the game of the same name starts with the signature too, but has no zero byte. */
export const startsAsGrf = (head: Bytes): boolean =>
  hasOfficialSignature(head) && (head.length === SIGNATURE.length || head.subarray(0, HEADER.size).includes(0));

/** Whether the rest of the header is a GRF's, and points at what looks like its table. */
export async function hasEditedSignature({ head, source }: Candidate): Promise<boolean> {
  if (head.length < HEADER.size) return false;
  const { version, tablePosition, rowCount } = readGrfHeader(head);
  if (!VERSIONS.includes(version) || tablePosition >= source.size) return false;
  const start = await source.read(tablePosition, KiB);
  if (version < PACKED_TABLE_VERSION) return rowCount > 0 && oldNameLength(start, 0) > 0;

  const layout = tableHeadOf(version);
  if (start.length <= layout.size) return false;
  const end = tablePosition + layout.size + layout.read(start).packedLength;
  // An encrypted table has no zlib header, so it is recognised by ending where the file ends.
  return end === source.size || (end < source.size && hasZlibHeader(start.subarray(layout.size)));
}
