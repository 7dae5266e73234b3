import { type Bytes, concat, viewOf } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { invalid } from '../../../bytes/errors';
import type { AssetContext, AssetFormat } from '../../../model/asset';
import { parseDecimal } from '../../../model/decimal';
import type { TableChanges } from '../../../model/shapes/table';
import { commonest } from '../../common/probing';
import { changedRows, loadStringEncoder } from '../common/edits';
import { decodeDbc } from './decode';
import { type DbcFile, HEADER, readDbc } from './file';
import { chooseLayout } from './layouts';
import { filledOffset, type PlacedField, placeFields } from './named-columns';

/** Where a column lies in a record. `type` is `integer`, `unsigned`, `float` or `text`. */
export interface StoredColumn {
  name: string;
  offset: number;
  size: number;
  type: string;
}

/** A translated text is written in the language that most rows have. */
function storedAs({ name, field: { type, size, isUnsigned }, offsets }: PlacedField, file: DbcFile): StoredColumn {
  if (type === 'float') return { name, offset: offsets[0], size, type };
  if (type === 'int') return { name, offset: offsets[0], size, type: isUnsigned ? 'unsigned' : 'integer' };
  const filled = Array.from({ length: file.recordCount }, (_, row) => filledOffset(file, offsets, row) ?? []).flat();
  return { name, offset: filled.length > 0 ? commonest(filled) : offsets[0], size, type: 'text' };
}

export const editDbc: Required<AssetFormat>['editTable'] = async (bytes, context, changes) => {
  const file = readDbc(bytes);
  const { fit } = await chooseLayout(file, context);
  if (fit)
    return writeDbc(
      bytes,
      context,
      changes,
      placeFields(fit, file).map((placed) => storedAs(placed, file)),
    );
  const { columns } = (await decodeDbc(bytes, context)).shape;
  const size = file.recordSize / columns.length;
  const stored = columns.map(({ name, settingId = '' }, index) => ({
    name,
    offset: index * size,
    size,
    type: context.settings[settingId] ?? 'unsigned',
  }));
  return writeDbc(bytes, context, changes, stored);
};

/** New strings are appended, and old ones stay where they are: a column that is read as numbers may point at them. */
export async function writeDbc(
  bytes: Bytes,
  context: AssetContext,
  changes: TableChanges,
  columns: readonly StoredColumn[],
): Promise<Bytes> {
  const header = HEADER.read(bytes);
  const { recordCount, recordSize, stringsSize } = header;
  const stringsStart = HEADER.size + recordCount * recordSize;
  const strings = new ByteBuilder().bytes(bytes.subarray(stringsStart, stringsStart + stringsSize));
  const encode = await loadStringEncoder(context);
  const offsets = new Map<string, number>(stringsSize > 0 && bytes[stringsStart] === 0 ? [['', 0]] : []);
  const offsetOf = (text: string): number => {
    // Offset 0 means that there is no text.
    if (strings.length === 0) offsets.set('', strings.u8(0).length - 1);
    const offset = offsets.get(text) ?? strings.length;
    if (!offsets.has(text)) strings.bytes(encode(text)).u8(0);
    offsets.set(text, offset);
    return offset;
  };

  const stored = Array.from({ length: recordCount }, (_, row) =>
    bytes.subarray(HEADER.size + row * recordSize).subarray(0, recordSize),
  );
  const records = changedRows(stored, changes, (old, texts) => {
    const record = old?.slice() ?? new Uint8Array(recordSize);
    for (const [index, text] of texts) {
      const column = columns[index];
      if (column.type === 'text') viewOf(record).setUint32(column.offset, offsetOf(text), true);
      else writeNumber(record, column, text.trim() || '0');
    }
    return record;
  });
  const head = HEADER.write({ ...header, recordCount: records.length, stringsSize: strings.length });
  return concat([head, ...records, strings.finish(), bytes.subarray(stringsStart + stringsSize)]);
}

function writeNumber(record: Bytes, { name, offset, size, type }: StoredColumn, text: string): void {
  const number = parseDecimal(text) ?? Number.NaN;
  if (type === 'float') {
    if (!Number.isFinite(Math.fround(number)))
      throw invalid(`${name} takes a number, with a decimal point, not "${text}"`);
    return viewOf(record).setFloat32(offset, number, true);
  }
  const range = 2 ** (8 * Math.min(size, 6));
  const least = type === 'unsigned' ? 0 : -range / 2;
  if (!(Number.isInteger(number) && number >= least && number < least + range)) {
    throw invalid(`${name} takes a whole number from ${least} to ${least + range - 1}, not "${text}"`);
  }
  for (let at = 0; at < size; at++) record[offset + at] = Math.floor(number / 256 ** at);
}
