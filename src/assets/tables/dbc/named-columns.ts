import { viewOf } from '../../../bytes/arrays';
import type { Cell, TableColumn } from '../../../model/shapes/table';
import { checkTableSize } from '../../common/tables';
import type { DefinedField } from './dbd';
import type { DbcFile } from './file';
import { type Fit, isPadding, widthOf } from './layouts';

/** A field, or one item of an array, and where it lies in a record. */
export interface PlacedField {
  name: string;
  field: DefinedField;
  /** One for each language of a translated text, and otherwise just one. */
  offsets: number[];
}

/** An array gets a column for each item, numbered from 1. Padding and the flags of a translated text get none. */
export function placeFields({ fields, languages }: Fit, { recordCount, fieldCount }: DbcFile): PlacedField[] {
  checkTableSize(recordCount, fieldCount);
  const placed: PlacedField[] = [];
  const taken = new Set<string>();
  let offset = 0;
  for (const field of fields) {
    const [items, itemSize] = [field.length ?? 1, field.size * widthOf(field, languages)];
    for (let item = 0; item < items && !isPadding(field); item++) {
      let name = field.length === undefined ? field.name : `${field.name}_${item + 1}`;
      while (taken.has(name.toLowerCase())) name += '_';
      taken.add(name.toLowerCase());
      const length = field.type === 'locstring' ? languages : 1;
      placed.push({ name, field, offsets: Array.from({ length }, (_, slot) => offset + item * itemSize + 4 * slot) });
    }
    offset += items * itemSize;
  }
  return placed;
}

/** A client fills only its own language, which is the first that has a text. */
export function filledOffset(
  { records, recordSize, strings }: DbcFile,
  offsets: readonly number[],
  row: number,
): number | undefined {
  const view = viewOf(records);
  return offsets.find((offset) => strings[view.getUint32(row * recordSize + offset, true)] > 0);
}

export function readColumn(
  { name, field, offsets }: PlacedField,
  file: DbcFile,
  stringAt: (offset: number) => string | number,
): TableColumn {
  const { records, recordCount: length, recordSize } = file;
  const view = viewOf(records);
  const cellsBy = (read: (at: number) => Cell): Cell[] =>
    Array.from({ length }, (_, row) => read(row * recordSize + offsets[0]));
  if (field.type === 'float') return { name, type: 'float', cells: cellsBy((at) => view.getFloat32(at, true)) };
  if (field.type !== 'int') {
    const cells = Array.from({ length }, (_, row) => {
      const offset = filledOffset(file, offsets, row);
      return offset === undefined ? null : stringAt(view.getUint32(row * recordSize + offset, true));
    });
    return { name, type: 'text', cells };
  }
  const { foreignKey, size, isUnsigned } = field;
  const cells = cellsBy((at) => readInteger(view, at, size, isUnsigned));
  const link = foreignKey && { role: 'table', path: `${foreignKey.table}.dbc`, keyColumn: foreignKey.column };
  return { name, type: cells.some((cell) => typeof cell === 'string') ? 'text' : 'number', cells, link };
}

/** A number too large to be exact is given as its digits. */
function readInteger(view: DataView, at: number, size: number, isUnsigned: boolean): number | string {
  if (size === 1) return isUnsigned ? view.getUint8(at) : view.getInt8(at);
  if (size === 2) return isUnsigned ? view.getUint16(at, true) : view.getInt16(at, true);
  if (size === 4) return isUnsigned ? view.getUint32(at, true) : view.getInt32(at, true);
  const large = isUnsigned ? view.getBigUint64(at, true) : view.getBigInt64(at, true);
  return Number.isSafeInteger(Number(large)) ? Number(large) : `${large}`;
}
