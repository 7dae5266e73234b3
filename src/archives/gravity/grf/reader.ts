import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { unsupported } from '../../../bytes/errors';
import { KiB } from '../../../bytes/limits';
import { decodeText } from '../../../codecs/text';
import { hasZlibHeader } from '../../../codecs/zlib';
import { Bid, type Candidate, type FormatOpenOptions } from '../../../model/format';
import { type GrfArchive, type GrfIndex, grfArchiveOf } from '../common/archive';
import { HEADER, PACKED_TABLE_VERSION, SIGNATURE, VERSIONS } from '../common/layout';
import { keyOf } from '../common/server-key';
import { findAlphaTrailer, readAlphaList } from './alpha';
import { hasOfficialSignature, readGrfHeader } from './header';
import { oldNameLength, readOldTable } from './old-table';
import { readPackedTable, tableHeadOf } from './packed-table';

export async function probeGrf(candidate: Candidate): Promise<Bid> {
  if (startsAsGrf(candidate.head)) return Bid.certain;
  return (await hasEditedSignature(candidate)) || (await findAlphaTrailer(candidate.source)) ? Bid.likely : Bid.none;
}

/** A text about the game of the same name starts with the signature too, but has no zero byte. */
const startsAsGrf = (head: Bytes): boolean =>
  hasOfficialSignature(head) && (head.length === SIGNATURE.length || head.subarray(0, HEADER.size).includes(0));

/** Whether the rest of the header is a GRF's, and points at what looks like its table. */
async function hasEditedSignature({ head, source }: Candidate): Promise<boolean> {
  if (head.length < HEADER.size) return false;
  const { version, tablePosition, rowCount } = readGrfHeader(head);
  if (!VERSIONS.includes(version) || tablePosition >= source.size) return false;
  const start = await source.read(tablePosition, KiB);
  if (version < PACKED_TABLE_VERSION) return rowCount > 0 && oldNameLength(start, 0) > 0;

  const layout = tableHeadOf(version);
  if (start.length <= layout.size) return false;
  const end = tablePosition + layout.size + layout.read(start).packedLength;
  // An encrypted table shows only by ending with the file.
  return end === source.size || (end < source.size && hasZlibHeader(start.subarray(layout.size)));
}

export async function openGrf(candidate: Candidate, { secret }: FormatOpenOptions): Promise<GrfArchive> {
  const { head, source } = candidate;
  const key = secret && keyOf(secret);
  const hasHeader = startsAsGrf(head) || (await hasEditedSignature(candidate));
  const trailer = hasHeader ? undefined : await findAlphaTrailer(source);
  return grfArchiveOf(source, await (trailer ? readAlphaList(source, trailer) : readListing(candidate, key)), key);
}

async function readListing({ head, source }: Candidate, key?: Bytes): Promise<GrfIndex> {
  const header = readGrfHeader(head);
  const version = hexNumber(header.version);
  if (!VERSIONS.includes(header.version)) {
    const known = VERSIONS.map((number) => hexNumber(number)).join(', ');
    throw unsupported(`the GRF has version ${version}, where one of ${known} was expected`);
  }
  const readTable = header.version < PACKED_TABLE_VERSION ? readOldTable : readPackedTable;
  const table = await readTable(source, header, key);

  const signature = decodeText(HEADER.read(head).signature, 'windows-1252').replace(/\p{Cc}.*/su, '');
  const edited = `the signature is "${signature}", not "${SIGNATURE}". Servers change it to keep other tools out`;
  return {
    ...table,
    kind: `GRF ${version}`,
    version: header.version,
    warnings: hasOfficialSignature(head) ? table.warnings : [edited, ...table.warnings],
    facts: [
      { label: 'Version', text: version },
      { label: 'Signature', text: signature },
      { label: 'File table', number: header.tablePosition, unit: 'offset' },
      ...table.facts,
    ],
    regions: [...header.regions, ...table.regions],
  };
}
