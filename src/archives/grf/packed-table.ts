import { type Bytes, NO_BYTES, viewOf } from '../../bytes/arrays';
import { concerning, locked } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import { type ByteSource, memorySource, readExactly } from '../../bytes/source';
import { hasZlibHeader, inflate } from '../../codecs/zlib';
import type { Listing } from './archive';
import { Directory, isFolderRow } from './directory';
import type { Header } from './header';
import { HEADER, ROW, TABLE_HEAD, WIDE_ROW, WIDE_TABLE_HEAD, WIDE_VERSION } from './layout';
import { wrongKey } from './locks';
import { keyedSource } from './server-key';

export type Table = Omit<Listing, 'kind'>;

/** Added to the table's unpacked length to pick its keystream. */
export const TABLE_SALT = 8;

export const tableHeadOf = (version: number): typeof TABLE_HEAD | typeof WIDE_TABLE_HEAD =>
  version === WIDE_VERSION ? WIDE_TABLE_HEAD : TABLE_HEAD;

/** The table of 0x200 and 0x300. */
export async function readPackedTable(source: ByteSource, header: Header, key?: Bytes): Promise<Table> {
  const { version, tablePosition, rowCount } = header;
  const layout = tableHeadOf(version);
  const head = await readExactly(source, tablePosition, layout.size, 'the file table');
  const { packedLength, unpackedLength, keyBlockLength } = { keyBlockLength: 0, ...layout.read(head) };
  const streamPosition = tablePosition + layout.size;

  const isEmpty = packedLength === 0 || unpackedLength === 0;
  checkLimit('the size of the file table', Math.max(packedLength, unpackedLength), LIMITS.tableBytes);
  const packed = isEmpty ? NO_BYTES : await readExactly(source, streamPosition, packedLength, 'the file table');
  const hasLockedTable = !isEmpty && !hasZlibHeader(packed);
  const unpack = hasLockedTable ? unlockTable : inflateTable;
  const table = isEmpty ? NO_BYTES : await unpack(packed, unpackedLength, key);

  const { directory, rows, end } = listRows(table, version === WIDE_VERSION);
  const warnings: string[] = [];
  if (end < table.length) warnings.push(`the file table ends in the middle of an entry, after ${rows} whole ones`);
  else if (rows !== rowCount) warnings.push(`the header counts ${rowCount} entries, but the file table holds ${rows}`);
  const keyBlock = { offset: streamPosition + packedLength, length: keyBlockLength, label: 'key block' };
  return {
    directory,
    warnings,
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

function inflateTable(packed: Bytes, size: number): Promise<Bytes> {
  return inflate(packed, size).catch((error) => {
    throw concerning('the file table', error);
  });
}

async function unlockTable(packed: Bytes, size: number, key?: Bytes): Promise<Bytes> {
  if (!key) {
    throw locked(
      "the file table is no zlib stream: it is encrypted with a server's key, or damaged. Give the server's password or .grfkey file to open it",
    );
  }
  const unlocked = await keyedSource(memorySource(packed), key, size + TABLE_SALT).read(0, packed.length);
  if (!hasZlibHeader(unlocked)) throw wrongKey();
  return inflateTable(unlocked, size);
}

const hasZeroByte = (word: number): boolean => ((word - 0x01010101) & ~word & 0x80808080) !== 0;

/** Opening a large archive spends its time here, so the members of `ROW` are read without the layout. */
function listRows(table: Bytes, isWide: boolean): { directory: Directory; rows: number; end: number } {
  const rowSize = (isWide ? WIDE_ROW : ROW).size;
  const directory = new Directory(table, rowSize + 1);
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
