import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { unsupported } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import { type Candidate, type FormatOpenOptions } from '../../../model/format';
import { type GrfArchive, type GrfIndex, grfArchiveOf } from '../common/archive';
import { HEADER, PACKED_TABLE_VERSION, SIGNATURE, VERSIONS } from '../common/layout';
import { keyOf } from '../common/server-key';
import { findAlphaTrailer, readAlphaList } from './alpha';
import { hasOfficialSignature, readGrfHeader } from './header';
import { readOldTable } from './old-table';
import { readPackedTable } from './packed-table';
import { hasEditedSignature, startsAsGrf } from './probe';

export async function openGrf(candidate: Candidate, { secret }: FormatOpenOptions): Promise<GrfArchive> {
  const { head, source } = candidate;
  const key = secret && keyOf(secret);
  const hasHeader = startsAsGrf(head) || (await hasEditedSignature(candidate));
  const trailer = hasHeader ? undefined : await findAlphaTrailer(source);
  return grfArchiveOf(source, await (trailer ? readAlphaList(source, trailer) : readIndex(candidate, key)), key);
}

async function readIndex({ head, source }: Candidate, key?: Bytes): Promise<GrfIndex> {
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
