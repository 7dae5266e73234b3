import { valuesText } from '../../model/field-text';
import type { Field } from '../../model/records';
import { plural } from '../../model/wording';
import { isRespelled, numbersText, unguarded } from './csv-cells';
import type { FieldChanges } from './field-changes';

const TAG_NAME = /^x?tag\S+$/i;
/** A number as some country writes it. */
const LOCAL_NUMBER = /^\s*[-+−]?\d[\d.,\s']*$/;

/** A string as the grid shows it, which for a tag is its text. */
export type TextOf = (value: string) => string;

/** Whether cells from a spreadsheet have decimal commas. `otherwise` decides where no cell shows either kind. */
export function usesDecimalCommas(rows: readonly string[][], otherwise: boolean): boolean {
  const uses = (pattern: RegExp): boolean => rows.some((row) => row.some((cell) => pattern.test(cell)));
  return uses(/^-?\d+,(\d\d?|\d{4,})$/) || (otherwise && !uses(/^-?\d+\.(\d\d?|\d{4,})$/));
}

/** Takes cells that have been through a spreadsheet, and changes only those that the user has changed there. */
export class CellImport {
  private changedTexts = 0;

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
      const numbers = this.changes.editor.numbersIn?.(key);
      if (kind.type !== 'string') cell = numbersText(cell, kind.type, this.hasDecimalCommas, before);
      else if (numbers && LOCAL_NUMBER.test(cell)) cell = numbersText(cell, numbers, this.hasDecimalCommas, before);
      else if (before?.type === 'string' && !this.isNewString(before.values, cell, text !== undefined)) return;
    }
    // In a table's text, such as " damage", spaces at the ends count.
    await this.changes.setText(target, key, before, this.changes.editor.numbersIn ? cell : cell.trim());
  }

  /** Adds notes on what was ignored. */
  finish(): void {
    if (this.changedTexts === 0) return;
    this.changes.notes.push(
      `ignored: ${plural(this.changedTexts, 'cell')} with a text where a tag belongs, or with other text for a tag. Texts are changed in the text archive`,
    );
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
    if (hasTextColumn || this.changes.editor.numbersIn) return true;
    const isWordsForTag = values.some((value) => TAG_NAME.test(value)) && /[^\s;]\s+[^\s;]/.test(cell);
    const isText = isWordsForTag || isRespelled(this.shown(values), cell);
    if (isText) this.changedTexts++;
    return !isText;
  }
}
