import { type Bytes, equalBytes, hexNumber, NO_BYTES, viewOf } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { concerning, damaged, unsupported } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource } from '../../../bytes/source';
import { decodeText } from '../../../codecs/text';
import { inflateAvailable } from '../../../codecs/zlib';
import type { Candidate, FormatOpenOptions } from '../../../model/format';
import { plural } from '../../../model/wording';
import { type GrfArchive, type GrfIndex, grfArchiveOf } from '../common/archive';
import { GrfDirectory } from '../common/directory';
import { CODE_PAGE, Flag } from '../common/layout';
import { keyOf } from '../common/server-key';
import { integritySums } from './integrity';
import { DELETION_FLAG, HEADER, Mode, ONE_FILE, ROW_DATA, SHORTEST_ROW, TABLE_PLACE } from './layout';

type Contents = Pick<GrfIndex, 'directory' | 'loss' | 'regions'>;

export async function openThor({ source, head }: Candidate, { secret }: FormatOpenOptions): Promise<GrfArchive> {
  const { mergesIntoGrf, mode, targetLength } = HEADER.read(head);
  if (mode !== Mode.manyFiles && mode !== Mode.oneFile) {
    throw unsupported(`the THOR has mode ${hexNumber(mode)}, where 0x30 (many files) or 0x21 (one file) was expected`);
  }
  const cursor = new Cursor(head, 'the THOR header', HEADER.size);
  const target = decodeText(cursor.bytes(targetLength), CODE_PAGE);
  const contents = mode === Mode.oneFile ? readOneFile(cursor) : await readTable(source, cursor);

  const index: GrfIndex = {
    ...contents,
    kind: 'THOR',
    warnings: [],
    facts: [
      { label: 'Mode', text: `${hexNumber(mode)}, ${mode === Mode.oneFile ? 'one file' : 'many files'}` },
      { label: 'Patches', text: mergesIntoGrf ? target || "the patcher's default GRF" : 'the game folder' },
    ],
    regions: [
      { offset: 0, length: cursor.position, label: 'header' },
      ...HEADER.regions(head, 0),
      { offset: HEADER.size, length: targetLength, label: 'target', value: target },
      ...contents.regions,
    ],
  };
  const archive = await grfArchiveOf(source, index, secret && keyOf(secret));
  return Object.assign(archive, { advisoryChecksums: integritySums(source, archive, contents.directory) });
}

function readOneFile(cursor: Cursor): Contents {
  const start = cursor.skip(ONE_FILE.size);
  const { packed, size, nameLength } = ONE_FILE.read(cursor.data, start);
  const nameStart = cursor.skip(nameLength);
  const directory = new GrfDirectory(cursor.data, cursor.data.length);
  directory.add(nameStart, nameLength, Flag.file, cursor.position, packed, size);
  return {
    directory,
    regions: [
      ...ONE_FILE.regions(cursor.data.subarray(start), start),
      { offset: nameStart, length: nameLength, label: 'name' },
    ],
  };
}

async function readTable(source: ByteSource, cursor: Cursor): Promise<Contents> {
  const start = cursor.skip(TABLE_PLACE.size);
  const { tableLength, tableOffset } = TABLE_PLACE.read(cursor.data, start);
  checkLimit('the size of the file table', tableLength, LIMITS.tableBytes);
  const packed = await source.read(tableOffset, tableLength);
  const table = tableLength > 0 ? inflateTable(packed) : { content: NO_BYTES, isCut: false };
  const { directory, isCut } = listRows(table.content);
  const loss =
    isCut || table.isCut
      ? `the file table is cut short after ${plural(directory.count, 'entry', 'entries')}`
      : undefined;
  if (loss && directory.count === 0)
    throw damaged(
      `the file table should span bytes ${tableOffset} to ${tableOffset + tableLength}, but the file is cut short or damaged before its first entry`,
    );
  return {
    directory,
    loss,
    regions: [
      ...TABLE_PLACE.regions(cursor.data.subarray(start), start),
      { offset: tableOffset, length: tableLength, label: 'file table (zlib)' },
    ],
  };
}

function inflateTable(packed: Bytes): ReturnType<typeof inflateAvailable> {
  try {
    return inflateAvailable(packed, LIMITS.tableBytes);
  } catch (error) {
    throw concerning('the file table', error);
  }
}

/** Bounds the memory for finding repeated rows. A repeat that is missed is only listed twice. */
const MAX_REMEMBERED_NAMES = 1_000_000;

/** The header's count is unreliable, so the table is read to its end. */
function listRows(table: Bytes): { directory: GrfDirectory; isCut: boolean } {
  const directory = new GrfDirectory(table, SHORTEST_ROW);
  const view = viewOf(table);
  const latestByName = new Map<number, number>();
  for (let start = 0, end = 0, rows = 1; start < table.length; start = end, rows++) {
    checkLimit('the number of entries', rows, LIMITS.entries);
    const nameLength = table[start];
    const dataStart = start + SHORTEST_ROW + nameLength;
    const isDeletion = table[dataStart - 1] & DELETION_FLAG;
    end = dataStart + (isDeletion ? 0 : ROW_DATA.size);
    if (end > table.length) return { directory, isCut: true };

    // Thor's own tool writes the row of data.integrity twice. A row that only repeats the last of its name adds nothing.
    const hash = hashOf(table, start + 1, nameLength);
    const latest = latestByName.get(hash);
    if (latest !== undefined && equalBytes(table.subarray(latest, latest + end - start), table.subarray(start, end)))
      continue;
    if (latestByName.size === MAX_REMEMBERED_NAMES) latestByName.clear();
    latestByName.set(hash, start);

    if (isDeletion) directory.add(start + 1, nameLength, Flag.deletion, 0, 0, 0);
    else {
      const offset = view.getUint32(dataStart, true);
      const packed = view.getUint32(dataStart + 4, true);
      const size = view.getUint32(dataStart + 8, true);
      directory.add(start + 1, nameLength, Flag.file, offset, packed, size);
    }
  }
  return { directory, isCut: false };
}

/** FNV-1a, cut to the 30 bits that a map holds without boxing. */
function hashOf(bytes: Bytes, start: number, length: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < start + length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >>> 2;
}
