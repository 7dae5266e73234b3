import type { Bytes } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import type { AssetContext, AssetFormat, Decoded } from '../../model/asset';
import { parseDecimal } from '../../model/decimal';
import type { Cell, CellTexts, Table, TableChanges } from '../../model/shapes/table';
import { changedRows } from './common/edits';

const NOTHING_TYPED: CellTexts = new Map();

/** Whether a cell reads as what was meant. A format may drop spaces, respell a number, or store nothing as 0. */
function readsAs(cell: Cell, meant: string, isFloat: boolean): boolean {
  const [text, wanted] = [`${cell ?? ''}`.trim(), meant.trim().normalize('NFC')];
  if (text.normalize('NFC') === wanted || (wanted === '' && cell === 0)) return true;
  const [number, wantedNumber] = [parseDecimal(text), parseDecimal(wanted)];
  return wantedNumber !== undefined && number === (isFloat ? Math.fround(wantedNumber) : wantedNumber);
}

/**
 * A table's file with changes made to it. The result is read back, and refused unless every cell is what was typed or
 * what it was before. `decoded` is the table that the changes refer to.
 */
export async function changeTable(
  { editTable, decoders, label }: AssetFormat,
  bytes: Bytes,
  given: AssetContext,
  { shape: before, settings = [] }: Decoded<Table>,
  changes: TableChanges,
): Promise<Bytes> {
  if (!editTable || !decoders.table) throw invalid(`a table of this kind (${label}) cannot be edited`);
  if (changes.changed.size + changes.removed.size + changes.added.length === 0) return bytes;
  // What the decoder guessed must not change with the values.
  const context = {
    ...given,
    settings: { ...given.settings, ...Object.fromEntries(settings.map(({ id, value }) => [id, value])) },
  };
  const edited = await editTable(bytes, context, changes);
  const { shape: after } = await decoders.table(edited, context);

  const rows = Array.from({ length: before.rowCount }, (_, row): { row?: number; texts: CellTexts } => ({
    row,
    texts: NOTHING_TYPED,
  }));
  const expected = changedRows(rows, changes, (old, texts) => ({ row: old?.row, texts }));
  if (after.rowCount !== expected.length) {
    throw invalid(
      `the file would be read as ${after.rowCount} rows, and not ${expected.length}. A row cannot be empty, and a slip that the table warns of may have to be mended in its text first`,
    );
  }
  // A format that stores only the cells that have values loses a column with its last value.
  const byName = new Map(after.columns.map((column) => [column.name, column]));
  const isReshaped = after.columns.length < before.columns.length;
  before.columns.forEach(({ name, type, cells, isReadOnly }, column) => {
    if (isReadOnly) return;
    const written = isReshaped ? byName.get(name) : after.columns[column];
    expected.forEach(({ row, texts }, index) => {
      const [old, now] = [row === undefined ? null : (cells[row] ?? null), written?.cells[index] ?? null];
      const typed = texts.get(column);
      if ((typed === undefined && Object.is(old, now)) || readsAs(now, typed ?? `${old ?? ''}`, type === 'float'))
        return;
      throw invalid(`${name} in row ${index + 1} would be read as "${now ?? ''}", and not as "${typed ?? old ?? ''}"`);
    });
  });
  return edited;
}
