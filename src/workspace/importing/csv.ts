import Papa from 'papaparse';
import { guessEncoding } from '../../assets/text/encoding';
import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import { valuesText } from '../../model/field-text';
import type { Field } from '../../model/records';
import { foldKey } from '../../model/records';
import { plural } from '../../model/wording';
import { textColumnOf } from '../grid/game-texts';
import { NAME, PATH } from '../records/record-sheet';
import { isRespelled, numbersText, unguarded } from './csv-cells';
import { isKey } from './dbr-fields';
import type { FieldChanges } from './field-changes';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may stand, below a title or notes. */
const HEADER_SEARCH_ROWS = 50;
const TAG_NAME = /^x?tag\S+$/i;

/** A string as the grid shows it, which for a tag is its text. */
type TextOf = (value: string) => string;

const keyIn = (cell: string): string => unguarded(cell).trim();
const isHeader = (row: string[]): boolean =>
  row.filter(Boolean).length > 1 && row.some((cell) => foldKey(keyIn(cell)) === PATH);

/** The separator is the one that gives a header with a path column. */
function readRows(
  bytes: Bytes,
  codePage: string | undefined,
): { header: string[]; rows: string[][]; firstRow: number; hasDecimalCommas: boolean } {
  const text = decodeText(bytes, guessEncoding(bytes, codePage)).replace(/\r\n?/g, '\n');
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse(text, { delimiter, newline: '\n', preview });
  const delimiter = DELIMITERS.find((candidate) => parse(candidate, HEADER_SEARCH_ROWS).data.some(isHeader));
  if (!delimiter)
    throw invalid(`no row names the columns, with "${PATH}" among them. Start from a CSV that "Save rows" made`);
  const { data, errors } = parse(delimiter);
  if (errors.length > 0)
    throw invalid(`row ${(errors[0].row ?? 0) + 1}: a quotation mark is not closed, or not doubled`);
  const start = data.findIndex(isHeader);
  const rows = data.slice(start + 1);
  const uses = (pattern: RegExp): boolean => rows.some((row) => row.some((cell) => pattern.test(cell)));
  const hasDecimalCommas = uses(/^-?\d+,(\d\d?|\d{4,})$/) || (delimiter === ';' && !uses(/^-?\d+\.(\d\d?|\d{4,})$/));
  return { header: data[start].map(keyIn), rows, firstRow: start + 2, hasDecimalCommas };
}

/** Finds what differs between the records, which must all be loaded, and a table of them that a spreadsheet has saved. */
export async function planCsvImport(changes: FieldChanges, bytes: Bytes, textOf: TextOf): Promise<void> {
  const { catalog, records, notes } = changes;
  const { header, rows, firstRow, hasDecimalCommas } = readRows(
    bytes,
    catalog.layers.findLast(({ archive }) => archive.records)?.codePage,
  );
  const folded = header.map(foldKey);
  const twice = header.find((key, column) => key !== '' && folded.indexOf(folded[column]) !== column);
  if (twice) throw invalid(`there are two columns named ${twice}`);
  const isEditable = folded.map((key) => key !== PATH && key !== NAME && isKey(key));
  const textColumns = folded.map((key) => folded.indexOf(foldKey(textColumnOf(key))));
  const foreign = header.filter((key, column) => key !== '' && !isKey(key) && !textColumns.includes(column));
  if (foreign.length > 0) notes.push(`ignored: columns whose names cannot be keys: ${foreign.join(', ')}`);

  const read = changes.reader(header);
  const seen = new Set<number>();
  const strangers: string[] = [];
  const cells = new CellImport(changes, textOf, hasDecimalCommas);
  for (const [index, row] of rows.entries()) {
    changes.job.signal.throwIfAborted();
    const path = keyIn(row[folded.indexOf(PATH)] ?? '');
    const file = catalog.find(path);
    if (row.every((cell) => cell.trim() === '') || foldKey(path) === PATH) continue;
    if (file === undefined || !catalog.layerOf(file).archive.records || records.failureOf(file)) {
      strangers.push(`row ${firstRow + index}, "${path}"`);
      continue;
    }
    try {
      if (seen.has(file)) throw invalid('an earlier row has the same path');
      if (row.slice(header.length).some((cell) => cell.trim() !== ''))
        throw invalid('it has more cells than the header');
      seen.add(file);
      const fields = read(file);
      for (const [column, cell] of row.entries()) {
        if (isEditable[column] && (cell !== '' || fields[column]))
          await cells.take(file, header[column], fields[column], cell, row[textColumns[column]]);
      }
    } catch (error) {
      throw concerning(`row ${firstRow + index} (${path})`, error);
    }
  }
  if (strangers.length > 0)
    notes.push(`ignored: ${plural(strangers.length, 'row')} with no readable record's path, first ${strangers[0]}`);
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
  async take(file: number, key: string, before: Field | undefined, raw: string, text?: string): Promise<void> {
    const stored = before ? valuesText(before) : '';
    let cell = unguarded(raw);
    if (raw === stored || cell.trim() === stored.trim()) {
      const shown = text && before?.type === 'string' ? this.shown(before.values) : stored;
      if (text && shown !== stored && !isRespelled(shown, unguarded(text))) this.changedTexts++;
      return;
    }
    if (cell.trim() !== '') {
      const kind = await this.changes.kindFor(file, key, before, cell);
      if (!kind) return;
      if (kind.type !== 'string') cell = numbersText(cell, kind.type, this.hasDecimalCommas, before);
      else if (before?.type === 'string' && !this.isNewString(before.values, cell, text !== undefined)) return;
    }
    await this.changes.setText(file, key, before, cell.trim());
  }

  private shown(values: readonly string[]): string {
    return values.map(this.textOf).join(';');
  }

  /**
   * Rows from the clipboard, and older exports, have texts where the tags belong. Without a text column that says otherwise,
   * a tag's own text is taken for one, and so are several words in place of what is named like a tag.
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
