import { type Bytes, NO_BYTES, viewOf } from '../../../bytes/arrays';
import { concerning, damaged, locked } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, memorySource, readExactly } from '../../../bytes/source';
import { hasZlibHeader, inflate, inflateAvailable } from '../../../codecs/zlib';
import type { GrfIndex } from '../common/archive';
import { GrfDirectory, isFolderRow } from '../common/directory';
import { HEADER, ROW, TABLE_HEAD, WIDE_ROW, WIDE_TABLE_HEAD, WIDE_VERSION } from '../common/layout';
import { wrongKey } from '../common/locks';
import { keyedSource } from '../common/server-key';
import type { GrfHeader } from './header';

export type GrfTable = Omit<GrfIndex, 'kind'>;

/** Added to the table's unpacked length to pick its keystream. */
export const TABLE_SALT = 8;

const ZLIB_HEADER_SIZE = 2;

export const tableHeadOf = (version: number): typeof TABLE_HEAD | typeof WIDE_TABLE_HEAD =>
  version === WIDE_VERSION ? WIDE_TABLE_HEAD : TABLE_HEAD;

/** The table of 0x200 and 0x300. */
export async function readPackedTable(source: ByteSource, header: GrfHeader, key?: Bytes): Promise<GrfTable> {
  const { version, tablePosition, rowCount } = header;
  const layout = tableHeadOf(version);
  const head = await readExactly(source, tablePosition, layout.size, 'the file table');
  const { packedLength, unpackedLength, keyBlockLength } = { keyBlockLength: 0, ...layout.read(head) };
  const streamPosition = tablePosition + layout.size;

  const isEmpty = packedLength === 0 || unpackedLength === 0;
  checkLimit('the size of the file table', Math.max(packedLength, unpackedLength), LIMITS.tableBytes);
  const packed = isEmpty ? NO_BYTES : await source.read(streamPosition, packedLength);
  const hasLockedTable = packed.length >= ZLIB_HEADER_SIZE && !hasZlibHeader(packed);
  const stream = hasLockedTable ? await unlockTable(packed, unpackedLength, key) : packed;
  const table = isEmpty ? NO_BYTES : await inflateTable(stream, unpackedLength, packed.length < packedLength);

  const { directory, rows, end } = listRows(table, version === WIDE_VERSION);
  const isCut = !isEmpty && end < unpackedLength;
  const loss = `the header counts ${rowCount} entries, but the file table is cut short after ${rows}`;
  if (isCut && rows === 0) throw damaged(loss);
  const isMiscounted = !isCut && rows !== rowCount;
  const keyBlock = { offset: streamPosition + packedLength, length: keyBlockLength, label: 'key block' };
  return {
    directory,
    warnings: isMiscounted ? [`the header counts ${rowCount} entries, but the file table holds ${rows}`] : [],
    loss: isCut ? loss : undefined,
    keyBlock,
    hasLockedTable,
    facts: [{ label: 'File table, unpacked', number: unpackedLength, unit: 'bytes' }],
    regions: [
      ...layout.regions(head, tablePosition),
      { offset: streamPosition, length: packedLength, label: 'file table (zlib)' },
      keyBlock,
    ],
  };
}

/** If the file ends inside the table, this returns the part before the cut. */
async function inflateTable(packed: Bytes, size: number, isCut: boolean): Promise<Bytes> {
  try {
    return isCut ? inflateAvailable(packed, size).content : await inflate(packed, size);
  } catch (error) {
    throw concerning('the file table', error);
  }
}

async function unlockTable(packed: Bytes, size: number, key?: Bytes): Promise<Bytes> {
  if (!key) {
    throw locked(
      "the file table is no zlib stream: it is encrypted with a server's key, or damaged. Give the server's password or .grfkey file to open it",
    );
  }
  const unlocked = await keyedSource(memorySource(packed), key, size + TABLE_SALT).read(0, packed.length);
  if (!hasZlibHeader(unlocked)) throw wrongKey();
  return unlocked;
}

const hasZeroByte = (word: number): boolean => ((word - 0x01010101) & ~word & 0x80808080) !== 0;

/** Opening a large archive spends its time here, so the members of `ROW` are read without the layout. */
function listRows(table: Bytes, isWide: boolean): { directory: GrfDirectory; rows: number; end: number } {
  const rowSize = (isWide ? WIDE_ROW : ROW).size;
  const directory = new GrfDirectory(table, rowSize + 1);
  const view = viewOf(table);
  const lastNameEnd = table.length - rowSize - 1;
  const dataPosition = HEADER.size;
  let rows = 0;
  let nameStart = 0;
  for (; ; rows++) {
    let nameEnd = nameStart;
    while (nameEnd <= lastNameEnd && !hasZeroByte(view.getInt32(nameEnd, true))) nameEnd += 4;
    while (nameEnd <= lastNameEnd && table[nameEnd] !== 0) nameEnd++;
    if (nameEnd > lastNameEnd) break;
    const at = nameEnd + 1;
    const packed = view.getUint32(at, true);
    const aligned = view.getUint32(at + 4, true);
    const size = view.getUint32(at + 8, true);
    const flags = table[at + 12];
    const offset = view.getUint32(at + 13, true) + (isWide ? view.getUint32(at + 17, true) * 2 ** 32 : 0);
    if (!isFolderRow(flags, packed, aligned, size)) {
      directory.add(nameStart, nameEnd - nameStart, flags, dataPosition + offset, packed, size, aligned);
    }
    nameStart = at + rowSize;
  }
  return { directory, rows, end: nameStart };
}
