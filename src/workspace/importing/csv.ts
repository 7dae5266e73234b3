import Papa from 'papaparse';
import { guessEncoding } from '../../assets/text/encoding';
import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import { valuesText } from '../../model/field-text';
import type { Job } from '../../model/job';
import { foldKey } from '../../model/records';
import { plural } from '../../model/wording';
import { textColumnOf } from '../grid/game-texts';
import { CellImport, type TextOf, usesDecimalCommas } from './cell-import';
import { isRespelled, unguarded } from './csv-cells';
import type { FieldChanges } from './field-changes';
import type { SheetEditor } from './sheet-editor';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may stand, below a title or notes. */
const HEADER_SEARCH_ROWS = 50;

const ADDED_NAMED = 10;

const keyIn = (cell: string): string => unguarded(cell).trim();

/** The separator is the one that gives a header with `idColumn` in it. */
function readRows(
  bytes: Bytes,
  codePage: string | undefined,
  idColumn: string,
): { header: string[]; rows: string[][]; firstRow: number; hasDecimalCommas: boolean } {
  const text = decodeText(bytes, guessEncoding(bytes, codePage)).replace(/\r\n?/g, '\n');
  const isHeader = (row: string[]): boolean =>
    row.filter(Boolean).length > 1 && row.some((cell) => foldKey(keyIn(cell)) === foldKey(idColumn));
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse(text, { delimiter, newline: '\n', preview });
  const delimiter = DELIMITERS.find((candidate) => parse(candidate, HEADER_SEARCH_ROWS).data.some(isHeader));
  if (!delimiter)
    throw invalid(`no row names the columns, with "${idColumn}" among them. Start from a CSV that "Export rows" made`);
  const { data, errors } = parse(delimiter);
  if (errors.length > 0)
    throw invalid(`row ${(errors[0].row ?? 0) + 1}: a quotation mark is not closed, or not doubled`);
  const start = data.findIndex(isHeader);
  // Where the header has a space after each separator, such spaces are not part of the cells.
  const isSpaced = data[start].slice(1).every((cell) => cell.startsWith(' '));
  const rows = data.slice(start + 1).map((row) => (isSpaced ? row.map((cell) => cell.replace(/^ /, '')) : row));
  const hasDecimalCommas = usesDecimalCommas(rows, delimiter === ';');
  return { header: data[start].map(keyIn), rows, firstRow: start + 2, hasDecimalCommas };
}

/** Finds what differs between a sheet and a copy of it that a spreadsheet has saved. */
export async function planCsvImport(changes: FieldChanges, bytes: Bytes, textOf: TextOf, job: Job): Promise<void> {
  const { editor, notes } = changes;
  const { sheet } = editor;
  const [idColumn] = sheet.naming;
  const naming = sheet.naming.map(foldKey);
  await sheet.load(sheet.rows, job);
  const { header, rows, firstRow, hasDecimalCommas } = readRows(bytes, editor.codePage, idColumn);
  const folded = header.map(foldKey);
  const twice = header.find((key, column) => key !== '' && folded.indexOf(folded[column]) !== column);
  if (twice) throw invalid(`there are two columns named ${twice}`);
  const isEditable = folded.map((key) => !naming.includes(key) && editor.isKey(key));
  const textColumns = folded.map((key) => folded.indexOf(foldKey(textColumnOf(key))));
  const isForeign = (key: string, column: number): boolean =>
    key !== '' && !editor.isKey(key) && !naming.includes(folded[column]) && !textColumns.includes(column);
  const foreign = header.filter(isForeign).join(', ');
  if (foreign)
    notes.push(
      `ignored: columns ${editor.addRow ? 'that the table does not have' : 'whose names cannot be keys'}: ${foreign}`,
    );

  const read = editor.reader(header);
  const idAt = folded.indexOf(naming[0]);
  const isSame = (row: string[], target: number): boolean =>
    read(target).every(
      (field, column) =>
        !isEditable[column] || isRespelled(field ? valuesText(field) : '', unguarded(row[column] ?? '')),
    );
  const filled = rows.filter((row) => row.some((cell) => cell.trim() !== '') && !isHeaderAgain(row, folded, idAt));
  const targets = pairRows(filled, (row) => keyIn(row[idAt] ?? ''), editor, isSame);
  const seen = new Set<number>();
  const unmatched: string[] = [];
  const added: string[] = [];
  const cells = new CellImport(changes, textOf, hasDecimalCommas);
  for (const [index, row] of rows.entries()) {
    await job.takeTurn?.();
    job.signal.throwIfAborted();
    if (!targets.has(row)) continue;
    const id = keyIn(row[idAt] ?? '');
    const found = targets.get(row);
    // A line of units has no name, and a remark below the table has nothing else.
    const isNewRow =
      found === undefined &&
      (id !== '' || !editor.isKey(idColumn)) &&
      row.some((cell, at) => at !== idAt && cell.trim() !== '');
    const target = isNewRow ? editor.addRow?.() : found;
    if (isNewRow && target !== undefined) added.push(`"${id}"`);
    if (target === undefined || !sheet.isReadable(target)) {
      unmatched.push(`row ${firstRow + index}, "${id}"`);
      continue;
    }
    try {
      if (seen.has(target)) throw invalid(`an earlier row has the same ${idColumn}`);
      if (row.slice(header.length).some((cell) => cell.trim() !== ''))
        throw invalid('it has more cells than the header');
      seen.add(target);
      const fields = read(target);
      for (const [column, cell] of row.entries()) {
        const isNewId = found === undefined && column === idAt && editor.isKey(idColumn);
        if ((isEditable[column] || isNewId) && (cell !== '' || fields[column]))
          await cells.take(target, header[column], fields[column], cell, row[textColumns[column]]);
      }
    } catch (error) {
      throw concerning(`row ${firstRow + index} (${id})`, error);
    }
  }
  if (unmatched.length > 0)
    notes.push(
      `ignored: ${plural(unmatched.length, 'row')} with no readable ${editor.rowNoun}'s ${idColumn}, first ${unmatched[0]}`,
    );
  if (added.length > 0) {
    const names = added.slice(0, ADDED_NAMED).join(', ') + (added.length > ADDED_NAMED ? ' and others' : '');
    notes.push(`added, since the table has no such ${idColumn}: ${names}`);
  }
  cells.finish();
}

/** Exports that were joined repeat their header. In a table, a row may well be named like its first column. */
const isHeaderAgain = (row: string[], folded: string[], idAt: number): boolean =>
  foldKey(keyIn(row[idAt] ?? '')) === folded[idAt] &&
  row.filter((cell) => folded.includes(foldKey(keyIn(cell)))).length * 2 > row.length;

/**
 * The row of the sheet that each row of a CSV stands for. Of rows that share a name, those without a change are paired
 * first, and the others in their order.
 */
function pairRows(
  rows: readonly string[][],
  idOf: (row: string[]) => string,
  editor: SheetEditor,
  isSame: (row: string[], target: number) => boolean,
): Map<string[], number | undefined> {
  const targets = new Map(rows.map((row) => [row, editor.findRow(idOf(row))]));
  const ambiguous = rows.filter((row) => (editor.findRows?.(idOf(row)).length ?? 0) > 1);
  const byId = new Map<string, string[][]>();
  for (const row of ambiguous) if (!byId.get(idOf(row))?.push(row)) byId.set(idOf(row), [row]);
  for (const [id, namesakes] of byId) {
    const free = [...(editor.findRows?.(id) ?? [])];
    const changed = namesakes.filter((row) => {
      const at = free.findIndex((target) => isSame(row, target));
      if (at >= 0) targets.set(row, free.splice(at, 1)[0]);
      return at < 0;
    });
    if (changed.length > 0 && free.length > 0 && changed.length !== free.length) {
      throw invalid(
        `several rows are named "${id}", so it is not clear which have changed. Import all of them, in the table's order`,
      );
    }
    for (const [index, row] of changed.entries()) targets.set(row, free[index]);
  }
  return targets;
}
