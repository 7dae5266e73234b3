import { type Bytes, toHex } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import { loadChecksums } from '../../../codecs/checksums';
import { ALIGNMENT, BLOCK, HEADER, HEADER_SIZES, INDEX_MASK, MD5_SIZE, offsetFrom, SLOT } from '../common/layout';
import { type Profile, STARCRAFT, STARCRAFT_2 } from '../common/profiles';

type Fields = ReturnType<typeof HEADER.read>;

export interface TablePlace {
  label: string;
  offset: number;
  /** Less than the table's own size where it is packed. */
  storedSize: number;
  /** Of the stored bytes, where version 4 records it. */
  md5?: string;
}

export interface MpqHeader {
  /** Where the header stands. Positions in the archive count from here. */
  base: number;
  bytes: Bytes;
  version: number;
  archiveSize: number;
  sectorSize: number;
  slotCount: number;
  blockCount: number;
  md5ChunkSize: number;
  /** Whether the fields that the games ignore have the values that ordinary tools write. */
  isRegular: boolean;
  tables: { hash: TablePlace; block: TablePlace; hiBlock?: TablePlace; het?: TablePlace; bet?: TablePlace };
}

/** Reads a header as the profile's game does, and throws where that game would look further. */
export async function readMpqHeader(
  found: Bytes,
  base: number,
  fileSize: number,
  profile: Profile,
): Promise<MpqHeader> {
  const version = versionOf(fieldsOf(found, 1), profile);
  const fields = fieldsOf(found, version);
  const bytes = found.subarray(0, HEADER_SIZES[version]);
  const sectorSize = (ALIGNMENT << fields.sectorShift) >>> 0;
  if (fields.headerSize < HEADER_SIZES[1]) throw damaged(`the header claims a size of only ${fields.headerSize} bytes`);
  if (sectorSize === 0) throw damaged(`the header has a sector shift of ${fields.sectorShift}, where 3 is usual`);
  if (version === 4) await checkVersion4(bytes, fields);

  const header: MpqHeader = {
    base,
    bytes,
    version,
    archiveSize: version >= 3 ? fields.longArchiveSize : fields.archiveSize,
    sectorSize,
    slotCount: fields.slotCount & INDEX_MASK,
    blockCount: fields.blockCount & INDEX_MASK,
    md5ChunkSize: fields.md5ChunkSize,
    isRegular: fields.headerSize === HEADER_SIZES[version] && fields.formatVersion === version - 1,
    tables: placeTables(fields, version, base, fileSize),
  };
  const { hash, block, het, bet } = header.tables;
  if (profile === STARCRAFT && Math.max(hash.storedSize, block.storedSize) > INDEX_MASK) {
    throw damaged(`the header claims ${header.slotCount} slots and ${header.blockCount} blocks, too many for a map`);
  }
  const classicStart = Math.max(hash.offset, block.offset);
  const tablesStart = het && bet ? Math.min(classicStart, Math.max(het.offset, bet.offset)) : classicStart;
  if (tablesStart > fileSize) {
    throw damaged(
      `its tables should start at byte ${tablesStart}, but the file ends at ${fileSize}: it is cut short or damaged`,
    );
  }
  return header;
}

/** Members of later versions read as zeros. */
function fieldsOf(found: Bytes, version: number): Fields {
  const size = HEADER_SIZES[version];
  if (found.length < size) throw damaged(`the MPQ header is cut short after ${found.length} of ${size} bytes`);
  const padded = new Uint8Array(HEADER.size);
  padded.set(found.subarray(0, size));
  return HEADER.read(padded);
}

function versionOf({ formatVersion, headerSize }: Fields, profile: Profile): number {
  const stated = formatVersion + 1;
  if (profile === STARCRAFT_2 && stated > 2) return 4;
  if (profile.mapFiles || stated > 4 || (stated === 2 && headerSize !== HEADER_SIZES[2])) return 1;
  return stated === 3 && headerSize < HEADER_SIZES[3] ? 2 : stated;
}

const recordedMd5 = (md5: Bytes): string | undefined => (md5.some(Boolean) ? toHex(md5) : undefined);

async function checkVersion4(bytes: Bytes, fields: Fields): Promise<void> {
  const expected = recordedMd5(fields.headerMd5);
  const found = (await loadChecksums()).hex('MD5', bytes.subarray(0, -MD5_SIZE));
  if (expected && found !== expected) throw damaged(`the header has the MD5 ${found}, but records ${expected}`);
  if (fields.hiBlockTablePosition > 0 && fields.longArchiveSize < 2 ** 32) {
    throw damaged('the header has a hi-block table, which an archive under 4 GiB cannot have');
  }
}

function placeTables(fields: Fields, version: number, base: number, fileSize: number): MpqHeader['tables'] {
  const hashPosition = fields.hashTablePosition + fields.hashTablePositionHigh * 2 ** 32;
  const blockPosition = fields.blockTablePosition + fields.blockTablePositionHigh * 2 ** 32;
  const { hetPosition, betPosition, hiBlockTablePosition } = fields;
  const blockCount = fields.blockCount & INDEX_MASK;
  // Before version 4 no stored size is recorded, and a table runs up to whatever follows it.
  const end = version === 3 ? fields.longArchiveSize : fields.archiveSize;
  const limits = [hetPosition, betPosition, hashPosition, blockPosition, hiBlockTablePosition];
  if (version === 3 || base + end === fileSize) limits.push(end);

  const place = (label: string, position: number, fullSize: number, statedSize: number, md5: Bytes): TablePlace => {
    const room = Math.min(fullSize, ...limits.filter((limit) => limit > position).map((limit) => limit - position));
    const storedSize = version === 1 ? fullSize : version === 4 ? statedSize : room;
    return { label, offset: offsetFrom(base, position, version === 1), storedSize, md5: recordedMd5(md5) };
  };
  const optional: (...args: Parameters<typeof place>) => TablePlace | undefined = (label, position, ...rest) =>
    position > 0 ? place(label, position, ...rest) : undefined;
  const hashSize = (fields.slotCount & INDEX_MASK) * SLOT.size;
  return {
    hash: place('hash table', hashPosition, hashSize, fields.hashTableSize, fields.hashTableMd5),
    block: place('block table', blockPosition, blockCount * BLOCK.size, fields.blockTableSize, fields.blockTableMd5),
    hiBlock: optional(
      'hi-block table',
      hiBlockTablePosition,
      blockCount * 2,
      fields.hiBlockTableSize,
      fields.hiBlockTableMd5,
    ),
    het: optional('HET table', hetPosition, fileSize, fields.hetSize, fields.hetMd5),
    bet: optional('BET table', betPosition, fileSize, fields.betSize, fields.betMd5),
  };
}

export const placesOf = ({ tables }: MpqHeader): TablePlace[] =>
  Object.values(tables).filter((place) => place !== undefined && place.storedSize > 0);
