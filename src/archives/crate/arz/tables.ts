import { type Bytes, viewOf } from '../../../bytes/arrays';
import type { ByteStrings } from '../../../bytes/byte-strings';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { decodeText } from '../../../codecs/text';
import { UNKNOWN_SIZE } from '../../../model/entries';
import type { RecordStore } from '../../../model/records';
import { type ArzHeader, type ArzVariety, CODE_PAGE, GRIM_DAWN, HEADER, ROW_HEAD, TITAN_QUEST } from './layout';

export const LENGTH_SIZE = 4;

/** The record table as columns. */
export interface RecordTable {
  variety: ArzVariety;
  bytes: Bytes;
  /** Where each row starts in `bytes`, and lastly where the table ends. */
  rows: Uint32Array;
  pathIds: Uint32Array;
  /** From the start of the file. */
  offsets: Float64Array;
  storedSizes: Float64Array;
  sizes: Float64Array;
}

/** The strings stay where they are in the table. Further blocks continue the ids of the first. */
export function readStringTable(bytes: Bytes): ByteStrings {
  const cursor = new Cursor(bytes, 'the string table');
  let starts = new Uint32Array(0);
  let lengths = new Uint32Array(0);
  let count = 0;
  do {
    const added = cursor.u32();
    cursor.expectRoomFor(added, LENGTH_SIZE, 'strings');
    if (count + added > starts.length) {
      starts = grown(starts, count + added);
      lengths = grown(lengths, count + added);
    }
    for (const end = count + added; count < end; count++) {
      lengths[count] = cursor.u32();
      starts[count] = cursor.skip(lengths[count]);
    }
  } while (cursor.remaining >= LENGTH_SIZE);
  return { bytes, starts: starts.subarray(0, count), lengths: lengths.subarray(0, count) };
}

function grown(column: Uint32Array, needed: number): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(Math.max(needed, column.length * 2));
  larger.set(column);
  return larger;
}

/** The version suggests the game, but the shape of row that ends on the table's last byte decides. */
export function readRecordTable(bytes: Bytes, header: ArzHeader): RecordTable {
  const [likely, other] = header.version === TITAN_QUEST.version ? [TITAN_QUEST, GRIM_DAWN] : [GRIM_DAWN, TITAN_QUEST];
  new Cursor(bytes, 'the record table').expectRoomFor(header.recordCount, ROW_HEAD.size, 'records');
  checkLimit('the number of records', header.recordCount, LIMITS.entries);
  const table = walkRows(bytes, header.recordCount, likely) ?? walkRows(bytes, header.recordCount, other);
  if (!table) throw damaged(`the record table's ${bytes.length} bytes do not make up ${header.recordCount} records`);
  return table;
}

/** Reads the members of `ROW_HEAD` and the tail in place: an object per row would triple the time to open. */
function walkRows(bytes: Bytes, count: number, variety: ArzVariety): RecordTable | undefined {
  const view = viewOf(bytes);
  const rows = new Uint32Array(count + 1);
  const pathIds = new Uint32Array(count);
  const offsets = new Float64Array(count);
  const storedSizes = new Float64Array(count);
  const sizes = new Float64Array(count);
  const [headSize, tailSize, sized] = [ROW_HEAD.size, variety.rowTail.size, variety === GRIM_DAWN];
  let row = 0;
  for (let entry = 0; entry < count; entry++) {
    if (row + headSize > bytes.length) return undefined;
    const tail = row + headSize + view.getUint32(row + 4, true);
    if (tail + tailSize > bytes.length) return undefined;
    pathIds[entry] = view.getUint32(row, true);
    offsets[entry] = HEADER.size + view.getUint32(tail, true);
    storedSizes[entry] = view.getUint32(tail + 4, true);
    sizes[entry] = sized ? view.getUint32(tail + 8, true) : UNKNOWN_SIZE;
    row = rows[entry + 1] = tail + tailSize;
  }
  return row === bytes.length ? { variety, bytes, rows, pathIds, offsets, storedSizes, sizes } : undefined;
}

export const tailOf = (table: RecordTable, entry: number): number => table.rows[entry + 1] - table.variety.rowTail.size;

export const classNameOf = (table: RecordTable, entry: number): string =>
  decodeText(table.bytes.subarray(table.rows[entry] + ROW_HEAD.size, tailOf(table, entry)), CODE_PAGE);

export function readClasses(table: RecordTable): Omit<RecordStore, 'strings'> {
  // The code page has one character per byte, so one decoding serves every row.
  const text = decodeText(table.bytes, CODE_PAGE);
  const indexes = new Map<string, number>();
  const classes = table.pathIds.map((_, entry) => {
    const name = text.slice(table.rows[entry] + ROW_HEAD.size, tailOf(table, entry));
    if (!indexes.has(name)) indexes.set(name, indexes.size);
    return indexes.get(name) ?? 0;
  });
  return { classNames: [...indexes.keys()], classes };
}
