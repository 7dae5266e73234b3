import { type Field, type FieldUpdate, type KeyedKind, kindOf } from '../../model/records';
import type { Draft } from '../edits/draft';
import { cellText } from '../sheets/sheet';
import type { SheetEditor } from './sheet-editor';

const sameValues = (a: Field, b: Field): boolean =>
  a.values.length === b.values.length && a.values.every((value, index) => Object.is(value, b.values[index]));

/** Changes to cells of a sheet, gathered so that they can be looked at before they are made. */
export class FieldChanges<Editor extends SheetEditor = SheetEditor> {
  readonly byRow = new Map<number, FieldUpdate[]>();
  /** What was left alone, and why. */
  readonly notes: string[] = [];

  constructor(readonly editor: Editor) {}

  /** What messages call a loaded row. */
  nameOf(row: number): string {
    const { sheet } = this.editor;
    const name = cellText(sheet.read([row], sheet.naming.slice(0, 1))[0][0]);
    return name || (row < sheet.rows.length ? `row ${row + 1}` : 'a new row');
  }

  /** Nothing is recorded unless the values differ. */
  change(row: number, before: Field | undefined, after: Field | undefined): void {
    if (before === after || (before && after && sameValues(before, after))) return;
    const changes = this.byRow.get(row) ?? [];
    changes.push({ before, after });
    this.byRow.set(row, changes);
  }

  /** Sets a field from typed text, adding it if it is missing; empty text removes it. Nothing is set while its type is asked for. */
  async setText(row: number, key: string, before: Field | undefined, text: string): Promise<void> {
    if (text.trim() === '') return this.change(row, before, undefined);
    const kind = await this.kindFor(row, key, before, text);
    if (kind) this.change(row, before, this.editor.parse(kind, text, before));
  }

  async kindFor(row: number, key: string, before: Field | undefined, text: string): Promise<KeyedKind | undefined> {
    return before ? { key: before.key, ...kindOf(before) } : this.editor.kindOfNew(row, key, text);
  }

  applyTo(draft: Draft): Promise<void> {
    return this.editor.write(this.byRow, draft);
  }
}
