import Papa from 'papaparse';
import { concerning, invalid } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { foldKey } from '../../model/records';
import { plural } from '../../model/wording';
import { CellImport, type TextOf, usesDecimalCommas } from './cell-import';
import type { FieldChanges } from './field-changes';

/** Cells from the clipboard, and the selected cells that they go to. */
export interface Paste {
  text: string;
  /** The columns on screen, from the first selected one to the last of all. */
  columns: readonly string[];
  /** The size of the selection, which a single value fills. */
  width: number;
  height: number;
}

/** Where the quotation marks do not pair up, they are text. */
function readCells(clipboard: string): string[][] {
  const text = clipboard.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: '\t', newline: '\n' });
  return errors.length > 0 || data.length === 0 ? text.split('\n').map((line) => line.split('\t')) : data;
}

/** `rows` are those on screen from the first selected one on. A table gets new rows for what goes past them. */
export async function planPaste(
  changes: FieldChanges,
  rows: ArrayLike<number>,
  { text, columns, width, height }: Paste,
  textOf: TextOf,
  job: Job,
): Promise<void> {
  const { editor } = changes;
  let cells = readCells(text);
  // Whole columns are copied with their names.
  if (cells.length > 1 && cells[0].every((cell, at) => foldKey(cell) === foldKey(columns[at] ?? ''))) cells.shift();
  else if (cells.length === 1 && cells[0].length === 1) cells = Array(height).fill(Array(width).fill(cells[0][0]));
  const widest = cells.reduce((most, { length }) => Math.max(most, length), 0);
  if (widest > columns.length)
    throw invalid(`${plural(widest, 'column')} were copied, but there is room for ${columns.length}`);
  if (cells.length > rows.length && !editor.addRow)
    throw invalid(`${plural(cells.length, 'row')} were copied, but there is room for ${rows.length}`);

  const isEditable = columns.map((key) => editor.isKey(key) && (editor.addRow || !editor.sheet.naming.includes(key)));
  const fixed = columns.slice(0, widest).filter((_, at) => !isEditable[at]);
  if (fixed.length > 0) changes.notes.push(`left alone: ${fixed.join(' and ')}, which cannot be edited`);
  const read = editor.reader(columns.slice(0, widest));
  const taken = new CellImport(changes, textOf, usesDecimalCommas(cells, false));
  for (const [index, row] of cells.entries()) {
    await job.takeTurn?.();
    job.signal.throwIfAborted();
    const target = rows[index] ?? (row.some((cell) => cell.trim() !== '') ? editor.addRow?.() : undefined);
    if (target === undefined) continue;
    const fields = read(target);
    try {
      for (const [at, cell] of row.entries())
        if (isEditable[at]) await taken.take(target, columns[at], fields[at], cell);
    } catch (error) {
      throw concerning(changes.nameOf(target), error);
    }
  }
  taken.finish();
}
