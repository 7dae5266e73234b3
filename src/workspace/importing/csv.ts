import Papa from 'papaparse';
import { guessEncoding } from '../../assets/text/encoding';
import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import { valuesText } from '../../model/field-text';
import type { Job } from '../../model/job';
import { type Field, foldKey } from '../../model/records';
import { plural } from '../../model/wording';
import { textColumnOf } from '../grid/game-texts';
import { isRespelled, numbersText, unguarded } from './csv-cells';
import type { FieldChanges } from './field-changes';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may stand, below a title or notes. */
const HEADER_SEARCH_ROWS = 50;
const TAG_NAME = /^x?tag\S+$/i;

/** A string as the grid shows it, which for a tag is its text. */
type TextOf = (value: string) => string;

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
    throw invalid(`no row names the columns, with "${idColumn}" among them. Start from a CSV that "Save rows" made`);
  const { data, errors } = parse(delimiter);
  if (errors.length > 0)
    throw invalid(`row ${(errors[0].row ?? 0) + 1}: a quotation mark is not closed, or not doubled`);
  const start = data.findIndex(isHeader);
  const rows = data.slice(start + 1);
  const uses = (pattern: RegExp): boolean => rows.some((row) => row.some((cell) => pattern.test(cell)));
  const hasDecimalCommas = uses(/^-?\d+,(\d\d?|\d{4,})$/) || (delimiter === ';' && !uses(/^-?\d+\.(\d\d?|\d{4,})$/));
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
  const foreign = header.filter((key, column) => key !== '' && !editor.isKey(key) && !textColumns.includes(column));
  if (foreign.length > 0) notes.push(`ignored: columns whose names cannot be keys: ${foreign.join(', ')}`);

  const read = editor.reader(header);
  const seen = new Set<number>();
  const unmatched: string[] = [];
  const cells = new CellImport(changes, textOf, hasDecimalCommas);
  for (const [index, row] of rows.entries()) {
    await job.takeTurn?.();
    job.signal.throwIfAborted();
    const id = keyIn(row[folded.indexOf(naming[0])] ?? '');
    const target = editor.findRow(id);
    if (row.every((cell) => cell.trim() === '') || foldKey(id) === naming[0]) continue;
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
        if (isEditable[column] && (cell !== '' || fields[column]))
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
  if (cells.changedTexts > 0) {
    notes.push(
      `ignored: ${plural(cells.changedTexts, 'cell')} with a text where a tag belongs, or with other text for a tag. Texts are changed in the text archive`,
    );
  }
}

class CellImport {
  changedTexts = 0;

  constructor(
    private readonly changes: FieldChanges,
    private readonly textOf: TextOf,
    private readonly hasDecimalCommas: boolean,
  ) {}

  /** `text` is the cell of the key's text column, if the table has one. */
  async take(target: number, key: string, before: Field | undefined, raw: string, text?: string): Promise<void> {
    const stored = before ? valuesText(before) : '';
    let cell = unguarded(raw);
    if (raw === stored || cell.trim() === stored.trim()) {
      const shown = text && before?.type === 'string' ? this.shown(before.values) : stored;
      if (text && shown !== stored && !isRespelled(shown, unguarded(text))) this.changedTexts++;
      return;
    }
    if (cell.trim() !== '') {
      const kind = await this.changes.kindFor(target, key, before, cell);
      if (!kind) return;
      if (kind.type !== 'string') cell = numbersText(cell, kind.type, this.hasDecimalCommas, before);
      else if (before?.type === 'string' && !this.isNewString(before.values, cell, text !== undefined)) return;
    }
    await this.changes.setText(target, key, before, cell.trim());
  }

  private shown(values: readonly string[]): string {
    return values.map(this.textOf).join(';');
  }

  /**
   * Rows from the clipboard, and older exports, have texts where the tags belong. So without a text column, a cell is
   * not taken as a new string if it is the tag's own text, or if it has several words in place of a tag.
   */
  private isNewString(values: readonly string[], cell: string, hasTextColumn: boolean): boolean {
    if (isRespelled(values.join(';'), cell)) return false;
    if (hasTextColumn) return true;
    const isWordsForTag = values.some((value) => TAG_NAME.test(value)) && /[^\s;]\s+[^\s;]/.test(cell);
    const isText = isWordsForTag || isRespelled(this.shown(values), cell);
    if (isText) this.changedTexts++;
    return !isText;
  }
}
