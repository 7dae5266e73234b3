import { type Bytes, viewOf } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { Region } from '../../../bytes/layout';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, readExactly } from '../../../bytes/source';
import { DES_BLOCK, desBlock, desModeFor, swapNibbles } from '../common/des';
import { GrfDirectory, isFolderRow } from '../common/directory';
import {
  Flag,
  HEADER,
  OLD_ALIGNED_BIAS,
  OLD_NAME_GAP,
  OLD_NAME_HEAD,
  OLD_NAME_PADDING,
  OLD_PACKED_BIAS,
  ROW,
} from '../common/layout';
import type { GrfHeader } from './header';
import type { GrfTable } from './packed-table';

const DOT = 0x2e;
const SHORTEST_ROW = OLD_NAME_HEAD.size + DES_BLOCK + OLD_NAME_GAP + ROW.size;

/** The length of the enciphered name in the row at `at`, or 0 where no whole row stands. */
export function oldNameLength(table: Bytes, at: number): number {
  if (at + SHORTEST_ROW > table.length) return 0;
  const length = viewOf(table).getUint32(at, true) - OLD_NAME_PADDING;
  return length > 0 && length % DES_BLOCK === 0 && at + SHORTEST_ROW - DES_BLOCK + length <= table.length ? length : 0;
}

/** The table of 0x101 to 0x103, which is not packed and runs to the end of the file. */
export async function readOldTable(source: ByteSource, { tablePosition, rowCount }: GrfHeader): Promise<GrfTable> {
  const length = Math.max(source.size - tablePosition, rowCount > 0 ? SHORTEST_ROW : 0);
  checkLimit('the size of the file table', length, LIMITS.tableBytes);
  // Names are deciphered where they lie, in a copy.
  const table = new Uint8Array(await readExactly(source, tablePosition, length, 'the file table'));
  const directory = new GrfDirectory(table, SHORTEST_ROW);

  let rows = 0;
  for (let at = 0; rows < rowCount; rows++) {
    const nameLength = oldNameLength(table, at);
    if (nameLength === 0) break;
    const nameStart = at + OLD_NAME_HEAD.size;
    const name = decipherName(table.subarray(nameStart, nameStart + nameLength));
    at = nameStart + nameLength + OLD_NAME_GAP;
    const { size, flags, offset, ...biased } = ROW.read(table, at);
    const packed = (biased.packed - size - OLD_PACKED_BIAS) >>> 0;
    const aligned = (biased.aligned - OLD_ALIGNED_BIAS) >>> 0;
    const type = flags & Flag.file;
    if (!isFolderRow(type, packed, aligned, size) && (type || name.includes(DOT))) {
      directory.add(nameStart, name.length, type | desModeFor(name), HEADER.size + offset, packed, size, aligned);
    }
    at += ROW.size;
  }

  const shortfall = `the header counts ${rowCount} entries, but the file table is cut short or damaged after ${rows}`;
  if (rows === 0 && rowCount > 0) throw damaged(shortfall);
  return {
    directory,
    warnings: [],
    loss: rows < rowCount ? shortfall : undefined,
    facts: [],
    regions: [{ offset: tablePosition, length, label: 'file table' }],
    rows: { position: tablePosition, regionsAround: (nameStart) => rowRegions(table, nameStart, tablePosition) },
  };
}

function decipherName(name: Bytes): Bytes {
  swapNibbles(name);
  for (let at = 0; at < name.length; at += DES_BLOCK) desBlock(name, at);
  const end = name.indexOf(0);
  return end < 0 ? name : name.subarray(0, end);
}

function rowRegions(table: Bytes, nameStart: number, position: number): Region[] {
  const rowStart = nameStart - OLD_NAME_HEAD.size;
  const length = oldNameLength(table, rowStart);
  const membersStart = nameStart + length + OLD_NAME_GAP;
  return [
    ...OLD_NAME_HEAD.regions(table.subarray(rowStart), position + rowStart),
    { offset: position + nameStart, length, label: 'name (enciphered)' },
    ...ROW.regions(table.subarray(membersStart), position + membersStart),
  ];
}
